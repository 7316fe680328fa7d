using System;
using System.Collections.Generic;
using System.Linq;
using Levelsmith.Voxels;

/// <summary>Streams a tomb's chunks, and mines a shaft down from its entrance.</summary>
static class Dig
{
    static void Main(string[] arguments)
    {
        using (VoxPack pack = VoxPack.Open(arguments[0]))
        {
            var loaded = new Dictionary<Cell, Chunk>();
            Cell start = pack.Markers.First(marker => marker.Kind == "entrance").Position;
            for (int y = start.Y - 1; y >= start.Y - 20; y--)
            {
                Cell at = new Cell(start.X, y, start.Z).Chunk;
                if (!loaded.ContainsKey(at)) loaded[at] = pack.ReadChunk(at);
                VoxelMaterial material = pack.Materials[loaded[at][start.X, y, start.Z]];
                if (!material.CanBeMined) break;
                loaded[at][start.X, y, start.Z] = 0;
                Console.WriteLine($"{material.Resistance} hits yield {material.Drops}");
            }
            foreach (PlaceGraph.Door door in pack.Graph.Doors)
                Console.WriteLine($"The vault is {pack.Graph.Route.Length - 1} moves away and costs {door.Price} gold");
        }
    }
}
