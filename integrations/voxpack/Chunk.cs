using System;
using System.IO;
using System.IO.Compression;
using System.Text;

namespace Levelsmith.Voxels
{
    /// <summary>16 x 16 x 16 voxels and what stands in them. Yours to keep and to mine.</summary>
    public sealed class Chunk
    {
        public const int Side = 16, Volume = Side * Side * Side;

        /// <summary>Indices into the pack's Materials, at x + 16 z + 256 y.</summary>
        public readonly byte[] Voxels = new byte[Volume];
        public readonly ModelRecord[] Records = { };
        public readonly Marker[] Markers = { };

        /// <summary>Decode a chunk's bytes, from a pack or from anywhere else.</summary>
        public Chunk(byte[] bytes)
        {
            if (bytes.Length == 1)
            {
                for (int i = 0; i < Volume; i++) Voxels[i] = bytes[0];
                return;
            }
            byte[] plain = Unzipped(bytes);
            Array.Copy(plain, Voxels, Volume);
            if (plain.Length == Volume) return;
            Json rest = Json.Parse(Encoding.UTF8.GetString(plain, Volume, plain.Length - Volume));
            Records = rest["records"].ToArray(record => new ModelRecord(record));
            Markers = rest["markers"].ToArray(marker => new Marker(marker));
        }

        /// <summary>The voxel at coordinates within the chunk, or within the world.</summary>
        public byte this[int x, int y, int z]
        {
            get { return Voxels[Index(x, y, z)]; }
            set { Voxels[Index(x, y, z)] = value; }
        }

        public static int Index(int x, int y, int z) => (x & 15) | (z & 15) << 4 | (y & 15) << 8;

        internal static byte[] ReadAll(Stream stream)
        {
            using (stream)
            using (var all = new MemoryStream(Volume))
            {
                stream.CopyTo(all, Volume);
                return all.ToArray();
            }
        }

        static byte[] Unzipped(byte[] bytes)
        {
            byte[] plain;
            try
            {
                plain = ReadAll(new GZipStream(new MemoryStream(bytes), CompressionMode.Decompress));
            }
            catch (IOException error)
            {
                throw new InvalidDataException("a chunk is damaged", error);
            }
            // GZipStream accepts a stream that was cut short, so compare the length at its end.
            if (plain.Length < Volume || BitConverter.ToInt32(bytes, bytes.Length - 4) != plain.Length)
                throw new InvalidDataException("a chunk is damaged");
            return plain;
        }
    }
}
