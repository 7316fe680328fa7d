using System;
using System.Collections.Generic;
using System.IO;
using System.IO.Compression;
using System.Text;

namespace Levelsmith.Voxels
{
    /// <summary>
    /// An open .voxpack. Chunks are read when asked for, from any thread. A file that is damaged,
    /// of another format or of another version raises InvalidDataException.
    /// </summary>
    public sealed class VoxPack : IDisposable
    {
        public const string Format = "levelsmith-voxpack";
        public const int Version = 1;
        // In the index, lower numbers are the voxel value that fills a chunk.
        const int HasMember = 256;

        /// <summary>The cells, and the chunks, that the pack holds. Hi is excluded.</summary>
        public readonly Cell Lo, Hi, ChunkLo, ChunkHi;
        /// <summary>What made it: for a tomb, seed, generator, settings and plan.</summary>
        public readonly Json About;
        /// <summary>By voxel value. 0 is air.</summary>
        public readonly VoxelMaterial[] Materials;
        public readonly Item[] Items;
        /// <summary>By the ModelId of a chunk's records.</summary>
        public readonly IReadOnlyDictionary<string, Model> Models;
        /// <summary>What to draw at each torch marker.</summary>
        public readonly Model TorchModel;
        /// <summary>Those of all chunks.</summary>
        public readonly Marker[] Markers;
        /// <summary>Lowest first. There may be none.</summary>
        public readonly Storey[] Storeys;
        /// <summary>Null if the pack has none. Packs that Levelsmith 0.1.0 wrote have none.</summary>
        public readonly Quest Quest;
        /// <summary>Null unless the pack holds a whole level.</summary>
        public readonly PlaceGraph Graph;

        readonly ZipArchive zip;
        readonly byte[] index;

        public static VoxPack Open(string path) => new VoxPack(File.OpenRead(path));

        /// <summary>Read from a seekable stream, which is closed with the pack.</summary>
        public VoxPack(Stream stream)
        {
            try
            {
                zip = new ZipArchive(stream, ZipArchiveMode.Read);
                Json manifest = Json.Parse(Encoding.UTF8.GetString(Member("manifest.json")));
                CheckFormat(manifest);
                Lo = Cell.From(manifest["lo"]);
                Hi = Cell.From(manifest["hi"]);
                ChunkLo = Cell.From(manifest["chunk_lo"]);
                ChunkHi = Cell.From(manifest["chunk_hi"]);
                About = manifest["about"];
                Materials = manifest["materials"].ToArray(material => new VoxelMaterial(material));
                Items = manifest["items"].ToArray(item => new Item(item));
                Markers = manifest["markers"].ToArray(marker => new Marker(marker));
                Graph = manifest.Has("graph") ? new PlaceGraph(manifest["graph"]) : null;
                Models = ReadModels(manifest["models"].Items);
                Quest = manifest.Has("quest") ? new Quest(manifest["quest"], Models) : null;
                Storeys = manifest.Has("storeys")
                    ? manifest["storeys"].ToArray(storey => new Storey(storey))
                    : new Storey[0];
                if (!Models.TryGetValue(manifest["torch_model"].Text, out TorchModel))
                    throw new InvalidDataException("the torch's model is missing");
                index = Member("index.bin", IndexOf(new Cell(ChunkLo.X, ChunkHi.Y, ChunkLo.Z)));
            }
            catch
            {
                stream.Dispose();
                throw;
            }
        }

        /// <summary>A fresh copy of the chunk at these chunk coordinates; air outside the pack.</summary>
        public Chunk ReadChunk(Cell at)
        {
            if (!at.Within(ChunkLo, ChunkHi)) return new Chunk(new byte[] { 0 });
            long offset = IndexOf(at);
            int entry = index[offset] | index[offset + 1] << 8;
            if (entry < HasMember) return new Chunk(new[] { (byte)entry });
            return new Chunk(Member(FormattableString.Invariant($"chunks/{at.X}_{at.Y}_{at.Z}")));
        }

        public void Dispose()
        {
            lock (zip) zip.Dispose();
        }

        static void CheckFormat(Json manifest)
        {
            if (!manifest.Has("format") || manifest["format"].Text != Format)
                throw new InvalidDataException($"the manifest does not name the format {Format}");
            if (manifest["version"].Int != Version)
                throw new InvalidDataException(
                    $"this is {Format} version {manifest["version"]}, and this reader knows " +
                    $"version {Version}; a newer file needs a newer reader");
        }

        Dictionary<string, Model> ReadModels(IReadOnlyList<Json> entries)
        {
            byte[] all = Member("models.bin", (long)entries.Count * Chunk.Volume);
            var models = new Dictionary<string, Model>();
            for (int n = 0; n < entries.Count; n++)
            {
                var cells = new byte[Chunk.Volume];
                Array.Copy(all, n * Chunk.Volume, cells, 0, Chunk.Volume);
                models[entries[n]["id"].Text] = new Model(entries[n], cells);
            }
            return models;
        }

        long IndexOf(Cell at)
        {
            long width = ChunkHi.X - ChunkLo.X, depth = ChunkHi.Z - ChunkLo.Z;
            return 2 * (at.X - ChunkLo.X + width * (at.Z - ChunkLo.Z + depth * (at.Y - ChunkLo.Y)));
        }

        byte[] Member(string name, long? length = null)
        {
            lock (zip)
            {
                ZipArchiveEntry entry = zip.GetEntry(name);
                if (entry == null) throw new InvalidDataException($"the pack has no {name}");
                try
                {
                    byte[] bytes = Chunk.ReadAll(entry.Open());
                    if (bytes.Length == (length ?? entry.Length)) return bytes;
                }
                catch (IOException error)
                {
                    throw new InvalidDataException($"cannot read the pack's {name}", error);
                }
                throw new InvalidDataException($"the pack's {name} has the wrong length");
            }
        }
    }
}
