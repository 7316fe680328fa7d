using System;

namespace Levelsmith.Levels
{
    /// <summary>A level's .json, as JsonUtility reads it. A cell is [x, y, z], and a box excludes hi.</summary>
    [Serializable]
    public class LevelFile
    {
        public string format, name;
        public int version, height;
        public float scale;
        public int[] origin, start, facing;
        public Box goal;
        public Gate[] gates;
        public Pickup[] pickups;
        public Creature[] creatures;
        public Lamp[] lights;
        public Box[] ladders, water, covers;
        public Room[] rooms;
        public Link[] links;
        public Cell[] route;
        public Marker[] markers;
    }

    [Serializable]
    public class Box { public int[] lo, hi; }

    [Serializable]
    public struct Cell { public int x, y, z; }

    [Serializable]
    public class Gate
    {
        public string id, node, needs, opened_by, title, hint, color;
        public int[] lo, hi;
        public int count;
        public bool consumes;
    }

    [Serializable]
    public class Pickup
    {
        public string id, node, item, source, code, title, color;
        public int[] position;
        public int count;
        public float depth;
        public bool is_loot;
    }

    [Serializable]
    public class Creature
    {
        public string node, species, title, pickup;
        public int[] position;
        public int health;
        public float depth;
    }

    [Serializable]
    public class Lamp
    {
        public string kind, color;
        public int[] position;
        public int reach;
    }

    [Serializable]
    public class Room
    {
        public string name, kind, title;
        public int[] position, lo, hi;
        public int floor;
        public float depth;
    }

    [Serializable]
    public class Link
    {
        public string from, to, needs;
        public int count;
        public bool consumes, one_way, secret;
    }

    [Serializable]
    public class Marker
    {
        public string kind, node;
        public int[] position;
    }
}
