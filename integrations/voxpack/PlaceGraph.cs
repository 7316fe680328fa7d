namespace Levelsmith.Voxels
{
    /// <summary>A level's places, the walks between them, and the way to the goal.</summary>
    public sealed class PlaceGraph
    {
        /// <summary>Each has "floor" and "room_kind" in its Data.</summary>
        public readonly Marker[] Places;
        public readonly Link[] Links;
        /// <summary>A tomb's vault door, if it has one. Quest.Gates has every gate.</summary>
        public readonly Door[] Doors;
        /// <summary>The cells of a walk from the start to the goal that fetches the keys it needs.</summary>
        public readonly Cell[] Route;

        internal PlaceGraph(Json json)
        {
            Places = json["places"].ToArray(place => new Marker(place));
            Links = json["links"].ToArray(link => new Link(link));
            Doors = json["doors"].ToArray(door => new Door(door));
            Route = json["route"].ToArray(at => new Cell(at["x"].Int, at["y"].Int, at["z"].Int));
        }

        /// <summary>A walk of Length moves, one way, between two indices of Places.</summary>
        public sealed class Link
        {
            public readonly int Start, End, Length;
            public readonly bool ThroughDoor;

            internal Link(Json json)
            {
                Start = json["start"].Int;
                End = json["end"].Int;
                Length = json["length"].Int;
                ThroughDoor = json["through_door"].Bool;
            }
        }

        /// <summary>The cells from Lo up to but not including Hi open for Price in gold.</summary>
        public sealed class Door
        {
            public readonly int Price;
            public readonly Cell Lo, Hi;

            internal Door(Json json)
            {
                Price = json["price"].Int;
                Lo = Cell.From(json["lo"]);
                Hi = Cell.From(json["hi"]);
            }
        }
    }
}
