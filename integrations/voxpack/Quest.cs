using System.Collections.Generic;
using System.IO;

namespace Levelsmith.Voxels
{
    /// <summary>What a level promises: its start and goal, and the gates and pickups between.</summary>
    public sealed class Quest
    {
        /// <summary>Cells to stand in.</summary>
        public readonly Cell Start, Goal;
        /// <summary>A box around the goal that a game may count as the goal. Hi is excluded.</summary>
        public readonly Cell GoalLo, GoalHi;
        /// <summary>In cells, the height of the body that was proved to win, and of its step.</summary>
        public readonly int BodyHeight, BodyStep;
        /// <summary>The longest fall that this body takes. Null is any.</summary>
        public readonly int? BodyFall;
        public readonly Gate[] Gates;
        public readonly Pickup[] Pickups;

        internal Quest(Json json, IReadOnlyDictionary<string, Model> models)
        {
            Start = Cell.From(json["start"]);
            Goal = Cell.From(json["goal"]);
            GoalLo = Cell.From(json["goal_lo"]);
            GoalHi = Cell.From(json["goal_hi"]);
            Json body = json["body"];
            BodyHeight = body["height"].Int;
            BodyStep = body["step"].Int;
            BodyFall = body["fall"].IsNull ? (int?)null : body["fall"].Int;
            Gates = json["gates"].ToArray(gate => new Gate(gate));
            Pickups = json["pickups"].ToArray(pickup => new Pickup(pickup, models));
        }
    }

    /// <summary>It fills a doorway until it is opened. Then every solid voxel in its box goes.</summary>
    public sealed class Gate
    {
        public readonly string Id;
        /// <summary>Its box. Hi is excluded.</summary>
        public readonly Cell Lo, Hi;
        /// <summary>The item that opens it, and that item's #rrggbb. Both are empty for a secret.</summary>
        public readonly string Needs, Color;
        public readonly int Count;
        /// <summary>Whether opening it takes the items.</summary>
        public readonly bool Consumes;

        internal Gate(Json json)
        {
            Id = json["id"].Text;
            Lo = Cell.From(json["lo"]);
            Hi = Cell.From(json["hi"]);
            Needs = json["needs"].Text;
            Color = json["color"].Text;
            Count = json["count"].Int;
            Consumes = json["consumes"].Bool;
        }

        public bool IsSecret => Needs == "";

        /// <summary>Whether a player's items open it. If they do, it takes what it consumes.</summary>
        public bool TryOpen(IDictionary<string, int> held)
        {
            if (IsSecret) return true;
            if (!held.TryGetValue(Needs, out int count) || count < Count) return false;
            if (Consumes) held[Needs] = count - Count;
            return true;
        }
    }

    /// <summary>It gives items once, to a player who stands at Position.</summary>
    public sealed class Pickup
    {
        public readonly string Id;
        public readonly Cell Position;
        /// <summary>The item that it gives, and that item's #rrggbb.</summary>
        public readonly string Item, Color;
        public readonly int Count;
        /// <summary>Chest, pedestal, lever, boss, vein or puzzle, in lower case.</summary>
        public readonly string Source;
        /// <summary>For a puzzle, the code of its level. Otherwise empty.</summary>
        public readonly string Code;
        /// <summary>What to draw at Position. Null for a vein, whose ore is in the voxels.</summary>
        public readonly Model Model;

        internal Pickup(Json json, IReadOnlyDictionary<string, Model> models)
        {
            Id = json["id"].Text;
            Position = Cell.From(json["position"]);
            Item = json["item"].Text;
            Color = json["color"].Text;
            Count = json["count"].Int;
            Source = json["source"].Text;
            Code = json["code"].Text;
            string modelId = json["model"].Text;
            if (modelId != "" && !models.TryGetValue(modelId, out Model))
                throw new InvalidDataException($"the model of the pickup {Id} is missing");
        }

        /// <summary>Add its items to a player's. Skip this for a vein if the player mines its ore.</summary>
        public void Take(IDictionary<string, int> held)
        {
            held.TryGetValue(Item, out int count);
            held[Item] = count + Count;
        }
    }
}
