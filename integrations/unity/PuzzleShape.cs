// The geometry of a piece or a board, in cells. x runs right and y down.
using System.Collections.Generic;
using System.Linq;

namespace Levelsmith.Puzzles
{
    /// <summary>Cell (x, y) reaches from the point (x, y) to the point (x + 1, y + 1).</summary>
    public struct PuzzlePoint : System.IEquatable<PuzzlePoint>
    {
        // Every point is a multiple of one half, so floats compare exactly.
        public readonly float X, Y;

        public PuzzlePoint(float x, float y) { X = x; Y = y; }

        public bool Equals(PuzzlePoint other) => X == other.X && Y == other.Y;
        public override bool Equals(object other) => other is PuzzlePoint && Equals((PuzzlePoint)other);
        public override int GetHashCode() => unchecked((int)(2 * X) * 7919 + (int)(2 * Y));
    }

    public sealed class PuzzleShape
    {
        /// <summary>Each cell once, the pivot first.</summary>
        public readonly PuzzleCell[] Cells;

        public PuzzleShape(IEnumerable<PuzzleCell> cells)
        {
            Cells = cells.GroupBy(cell => new PuzzlePoint(cell.x, cell.y)).Select(parts => new PuzzleCell
            {
                x = parts.First().x,
                y = parts.First().y,
                quarters = parts.Aggregate(0, (held, part) => held | part.Held),
            }).ToArray();
        }

        /// <summary>Three points for each triangle, clockwise on the screen.</summary>
        public PuzzlePoint[] Triangles()
        {
            var points = new List<PuzzlePoint>();
            foreach (var cell in Cells)
                points.AddRange(cell.Held == PuzzleCell.Whole
                    ? new[] { 0, 1, 2, 0, 2, 3 }.Select(corner => Corner(cell, corner))
                    : Quarters(cell).SelectMany(quarter => quarter));
            return points.ToArray();
        }

        /// <summary>Loops of corners, largest first: clockwise round the shape, and the other way
        /// round its holes. No loop touches itself.</summary>
        public PuzzlePoint[][] Outline()
        {
            var onward = new Dictionary<PuzzlePoint, List<PuzzlePoint>>();
            foreach (var quarter in Cells.SelectMany(Quarters))
            {
                foreach (var point in quarter)
                    if (!onward.ContainsKey(point)) onward[point] = new List<PuzzlePoint>();
                for (int i = 0; i < 3; i++)
                {
                    PuzzlePoint start = quarter[i], end = quarter[(i + 1) % 3];
                    // An edge between two quarters is met once in each direction.
                    if (!onward[end].Remove(start)) onward[start].Add(end);
                }
            }
            var loops = new List<PuzzlePoint[]>();
            foreach (var start in onward.Keys)
            {
                var path = new List<PuzzlePoint> { start };
                for (var exits = onward[start]; exits.Count > 0; exits = onward[path[path.Count - 1]])
                {
                    var next = exits[0];
                    exits.RemoveAt(0);
                    int seen = path.IndexOf(next);
                    if (seen >= 0)
                    {
                        loops.Add(CornersOnly(path.GetRange(seen, path.Count - seen)));
                        path.RemoveRange(seen, path.Count - seen);
                    }
                    path.Add(next);
                }
            }
            return loops.OrderByDescending(loop => System.Math.Abs(Area(loop))).ToArray();
        }

        /// <summary>The area inside a loop, negative for a hole.</summary>
        public static double Area(PuzzlePoint[] loop) =>
            loop.Select((point, i) => Cross(loop[0], point, loop[(i + 1) % loop.Length])).Sum() / 2;

        static PuzzlePoint Corner(PuzzleCell cell, int corner) =>
            new PuzzlePoint(cell.x + (corner == 1 || corner == 2 ? 1 : 0), cell.y + corner / 2);

        static IEnumerable<PuzzlePoint[]> Quarters(PuzzleCell cell)
        {
            var middle = new PuzzlePoint(cell.x + 0.5f, cell.y + 0.5f);
            for (int side = 0; side < 4; side++)
                if ((cell.Held >> side & 1) != 0)
                    yield return new[] { Corner(cell, side), Corner(cell, (side + 1) % 4), middle };
        }

        static PuzzlePoint[] CornersOnly(List<PuzzlePoint> loop) => loop.Where((point, i) =>
            Cross(loop[(i + loop.Count - 1) % loop.Count], point, loop[(i + 1) % loop.Count]) != 0).ToArray();

        static double Cross(PuzzlePoint a, PuzzlePoint b, PuzzlePoint c) =>
            (double)(b.X - a.X) * (c.Y - a.Y) - (double)(b.Y - a.Y) * (c.X - a.X);
    }
}
