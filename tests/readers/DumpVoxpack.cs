using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Threading.Tasks;
using Levelsmith.Voxels;

/// <summary>Writes a pack's voxels to a file, and prints all else, one fact to a line.</summary>
static class DumpVoxpack
{
    static readonly StringWriter Lines = new StringWriter();

    static int Main(string[] arguments)
    {
        try
        {
            using (VoxPack pack = VoxPack.Open(arguments[0]))
            {
                PrintManifest(pack);
                File.WriteAllBytes(arguments[1], ReadChunks(pack));
            }
        }
        catch (InvalidDataException error)
        {
            return Refuse(error);
        }
        catch (AggregateException errors) when (errors.InnerException is InvalidDataException)
        {
            return Refuse(errors.InnerException);
        }
        Console.Write(Lines);
        return 0;
    }

    static int Refuse(Exception error)
    {
        Console.Error.WriteLine(error.Message);
        return 2;
    }

    static void Print(params object[] parts)
    {
        lock (Lines) Lines.WriteLine(string.Join(" ", parts));
    }

    static void PrintManifest(VoxPack pack)
    {
        Print("box", pack.Lo, pack.Hi);
        Print("about", pack.About);
        Print("torch", pack.TorchModel.Name);
        Print("outside", pack.ReadChunk(pack.ChunkHi).Voxels.Max());
        foreach (var m in pack.Materials)
            Print("material", m.Name, m.Kind, m.Color, m.Resistance, m.Light, m.Drops, m.Host, m.Crumbles);
        foreach (var item in pack.Items) Print("item", item.Name, item.Color, item.Light);
        foreach (var marker in pack.Markers) Print("marker", marker.Data);
        foreach (var s in pack.Storeys) Print("storey", s.Name, s.Title, s.Floor, s.Slab, s.Bottom);
        if (pack.Quest != null) PrintQuest(pack.Quest);
        if (pack.Graph == null) return;
        foreach (var place in pack.Graph.Places) Print("place", place.Kind, place.Position);
        foreach (var link in pack.Graph.Links) Print("link", link.Start, link.End, link.Length, link.ThroughDoor);
        foreach (var door in pack.Graph.Doors) Print("door", door.Price, door.Lo, door.Hi);
        foreach (var cell in pack.Graph.Route) Print("route", cell);
    }

    static void PrintQuest(Quest quest)
    {
        Print("ends", quest.Start, quest.Goal, quest.GoalLo, quest.GoalHi);
        Print("body", quest.BodyHeight, quest.BodyStep, quest.BodyFall?.ToString() ?? "None");
        foreach (var g in quest.Gates)
            Print("gate", g.Id, g.Lo, g.Hi, g.Needs, g.Count, g.Consumes, g.IsSecret);
        foreach (var p in quest.Pickups)
            Print("pickup", p.Id, p.Position, p.Item, p.Count, p.Source, p.Code, p.Model?.Name ?? "None");

        var held = new Dictionary<string, int>();
        foreach (var gate in quest.Gates) Print("opens_at_first", gate.TryOpen(held));
        foreach (var pickup in quest.Pickups) pickup.Take(held);
        foreach (var gate in quest.Gates) Print("opens_at_last", gate.TryOpen(held));
        foreach (var item in held) Print("left", item.Key, item.Value);
    }

    static byte[] ReadChunks(VoxPack pack)
    {
        Cell lo = pack.Lo, hi = pack.Hi;
        int width = hi.X - lo.X, depth = hi.Z - lo.Z;
        var voxels = new byte[width * depth * (hi.Y - lo.Y)];
        Parallel.For(pack.ChunkLo.Z, pack.ChunkHi.Z, cz =>
        {
            for (int cy = pack.ChunkLo.Y; cy < pack.ChunkHi.Y; cy++)
            for (int cx = pack.ChunkLo.X; cx < pack.ChunkHi.X; cx++)
            {
                Chunk chunk = pack.ReadChunk(new Cell(cx, cy, cz));
                for (int y = Math.Max(16 * cy, lo.Y); y < Math.Min(16 * cy + 16, hi.Y); y++)
                for (int z = Math.Max(16 * cz, lo.Z); z < Math.Min(16 * cz + 16, hi.Z); z++)
                for (int x = Math.Max(16 * cx, lo.X); x < Math.Min(16 * cx + 16, hi.X); x++)
                    voxels[x - lo.X + width * (z - lo.Z + depth * (y - lo.Y))] = chunk[x, y, z];
                foreach (var marker in chunk.Markers)
                    Print("held", marker.Kind, marker.Position, marker.Position.Chunk.Equals(new Cell(cx, cy, cz)));
                foreach (var record in chunk.Records) PrintRecord(record, pack.Models[record.ModelId]);
            }
        });
        return voxels;
    }

    static void PrintRecord(ModelRecord record, Model model)
    {
        var turned = new byte[Chunk.Volume];
        for (int i = 0; i < turned.Length; i++) turned[i] = model.At(i & 15, i >> 8, i >> 4 & 15, record.Turn);
        Print("record", record.Position, model.Name, string.Join(",", model.Colors), Convert.ToBase64String(turned));
    }
}
