using System;
using System.IO;

namespace Levelsmith.Voxels
{
    /// <summary>A cell or a chunk's coordinates. Right-handed: x east, y up, z south.</summary>
    public struct Cell : IEquatable<Cell>
    {
        public readonly int X, Y, Z;

        public Cell(int x, int y, int z) { X = x; Y = y; Z = z; }

        /// <summary>The chunk that holds this cell. A shift rounds down below zero too.</summary>
        public Cell Chunk => new Cell(X >> 4, Y >> 4, Z >> 4);

        public static Cell From(Json triple)
        {
            int[] parts = triple.ToArray(part => part.Int);
            if (parts.Length != 3) throw new InvalidDataException($"{triple} is no cell");
            return new Cell(parts[0], parts[1], parts[2]);
        }

        public bool Within(Cell lo, Cell hi) =>
            lo.X <= X && X < hi.X && lo.Y <= Y && Y < hi.Y && lo.Z <= Z && Z < hi.Z;

        public bool Equals(Cell other) => X == other.X && Y == other.Y && Z == other.Z;
        public override bool Equals(object other) => other is Cell && Equals((Cell)other);
        public override int GetHashCode() => unchecked((X * 92821 + Y) * 92821 + Z);
        public override string ToString() => FormattableString.Invariant($"{X} {Y} {Z}");
    }

    /// <summary>What a voxel is made of.</summary>
    public sealed class VoxelMaterial
    {
        public const int Unbreakable = 255;

        /// <summary>Kind is air, solid, passable, ladder, water or lava. Color is #rrggbb.</summary>
        public readonly string Name, Kind, Color, Pattern;
        /// <summary>The item or material that mining it yields.</summary>
        public readonly string Drops;
        /// <summary>The hits that it takes to mine, and how many cells its light reaches.</summary>
        public readonly int Resistance, Light;
        /// <summary>Drawn as a model; gives way under a body; stops light although a model.</summary>
        public readonly bool Host, Crumbles, Screens;
        public readonly string[] Tags;

        internal VoxelMaterial(Json json)
        {
            Name = json["name"].Text;
            Kind = json["kind"].Text;
            Color = json["color"].Text;
            Pattern = json["pattern"].Text;
            Drops = json["drops"].IsNull ? Name : json["drops"].Text;
            Resistance = json["resistance"].Int;
            Light = json["light"].Int;
            Host = json["host"].Bool;
            Crumbles = json["crumbles"].Bool;
            Screens = json["screens"].Bool;
            Tags = json["tags"].ToArray(tag => tag.Text);
        }

        public bool CanBeMined =>
            Resistance != Unbreakable && (Kind == "solid" || Kind == "passable" || Kind == "ladder");
    }

    /// <summary>Something that a player can carry.</summary>
    public sealed class Item
    {
        public readonly string Name, Color;
        public readonly int Light;

        internal Item(Json json)
        {
            Name = json["name"].Text;
            Color = json["color"].Text;
            Light = json["light"].Int;
        }
    }

    /// <summary>A layer of the level that is mapped, shown and hidden as one.</summary>
    public sealed class Storey
    {
        public readonly string Name, Title;
        /// <summary>What the markers on it give as their "floor".</summary>
        public readonly int Floor;
        /// <summary>The layer that one walks on, and the lowest. It reaches up to the next Bottom.</summary>
        public readonly int Slab, Bottom;

        internal Storey(Json json)
        {
            Name = json["name"].Text;
            Title = json["title"].Text;
            Floor = json["floor"].Int;
            Slab = json["slab"].Int;
            Bottom = json["bottom"].Int;
        }
    }

    /// <summary>A place or a thing, such as a room, a torch or a spawn.</summary>
    public sealed class Marker
    {
        public readonly string Kind;
        public readonly Cell Position;
        /// <summary>All that the marker holds: <c>Data["creature"].Text</c>.</summary>
        public readonly Json Data;

        internal Marker(Json json)
        {
            Kind = json["kind"].Text;
            Position = Cell.From(json["position"]);
            Data = json;
        }
    }

    /// <summary>16 x 16 x 16 microvoxels, facing south. 0 is empty, n is Colors[n - 1].</summary>
    public sealed class Model
    {
        public readonly string Id, Name;
        public readonly string[] Colors;
        /// <summary>At x + 16 z + 256 y. Shared by all its records: copy it before chipping.</summary>
        public readonly byte[] Cells;

        internal Model(Json json, byte[] cells)
        {
            Id = json["id"].Text;
            Name = json["name"].Text;
            Colors = json["colors"].ToArray(color => color.Text);
            Cells = cells;
        }

        /// <summary>A microvoxel after quarter turns, anticlockwise as seen from above.</summary>
        public byte At(int x, int y, int z, int turn = 0) =>
            (turn & 3) == 0 ? Cells[Chunk.Index(x, y, z)] : At(15 - z, y, x, turn - 1);
    }

    /// <summary>A model that is drawn in place of the cube at Position.</summary>
    public sealed class ModelRecord
    {
        public readonly string ModelId;
        public readonly Cell Position;
        public readonly int Turn;

        internal ModelRecord(Json json)
        {
            ModelId = json["model"].Text;
            Position = Cell.From(json["position"]);
            Turn = json["turn"].Int;
        }
    }
}
