// A struct starts as all zeros, so a field whose default is not zero is kept as its difference
// from that default.
using System.Runtime.InteropServices;

namespace Jostle
{
    /// <summary>A body to add. By default a point at the origin, in layer 1, with every layer in its mask.</summary>
    public struct BodyDef
    {
        ulong flippedLayers, flippedMask;

        public Shape Shape { get; set; }
        public Vec3 Position { get; set; }
        /// <summary>Two fixed bodies never pair. MoveTo on one throws; Teleport works.</summary>
        public bool Fixed { get; set; }
        /// <summary>Marks the body's events. Rays and neighbor queries skip it.</summary>
        public bool Trigger { get; set; }
        /// <summary>A pair needs each body's layers to share a bit with the other's mask.</summary>
        public ulong Layers { get { return flippedLayers ^ 1; } set { flippedLayers = value ^ 1; } }
        public ulong Mask { get { return ~flippedMask; } set { flippedMask = ~value; } }
        /// <summary>Yours; jostle only keeps it.</summary>
        public ulong UserData { get; set; }

        /// <summary>A fixed, upright box. The ends are the centers of its end faces, and must be level.</summary>
        public static BodyDef Wall(Vec3 from, Vec3 to, double thickness, double height, Axis up)
        {
            var wall = new Native.BodyDef(new BodyDef());
            Native.jostle_wall(from, to, thickness, height, up, ref wall).Check();
            return new BodyDef { Shape = wall.Shape, Position = wall.Position, Fixed = true };
        }
    }

    /// <summary>Which bodies a ray or a shape can meet. By default all but triggers.</summary>
    public struct QueryFilter
    {
        ulong flippedMask;

        /// <summary>Those in one of these layers.</summary>
        public ulong Mask { get { return ~flippedMask; } set { flippedMask = ~value; } }
        /// <summary>Not this one, usually the one that is looking.</summary>
        public BodyId Ignore { get; set; }
        /// <summary>Triggers too.</summary>
        public bool Triggers { get; set; }
    }

    /// <summary>One ray of a batch. C++ calls it Ray, which would clash with UnityEngine.Ray.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct RayQuery
    {
        public Vec3 From, To;
        /// <summary>Skipped by this ray, besides the filter's.</summary>
        public BodyId Ignore;
    }
}
