// The types of jostle.h that the wrapper keeps to itself.
using System;
using System.Runtime.InteropServices;
using Microsoft.Win32.SafeHandles;

namespace Jostle
{
    static partial class Native
    {
        internal static class SizeOf<T>
        {
            internal static readonly int Value = Marshal.SizeOf<T>();
        }

        internal sealed class WorldHandle : SafeHandleZeroOrMinusOneIsInvalid
        {
            public WorldHandle() : base(true) { }

            protected override bool ReleaseHandle()
            {
                jostle_world_destroy(handle);
                return true;
            }
        }

        internal sealed class ListsHandle : SafeHandleZeroOrMinusOneIsInvalid
        {
            public ListsHandle() : base(true) { }

            protected override bool ReleaseHandle()
            {
                jostle_lists_destroy(handle);
                return true;
            }
        }

        [StructLayout(LayoutKind.Sequential)]
        internal struct WorldDef
        {
            internal int StructSize, Threads;
            internal double StartTime;
            internal ulong MaxPairs;
        }

        [StructLayout(LayoutKind.Sequential)]
        internal struct BodyDef
        {
            internal int StructSize;
            internal ushort Fixed, Trigger;
            internal Shape Shape;
            internal Vec3 Position;
            internal ulong Layers, Mask, UserData;

            internal BodyDef(Jostle.BodyDef def)
            {
                StructSize = SizeOf<BodyDef>.Value;
                Fixed = (ushort)(def.Fixed ? 1 : 0);
                Trigger = (ushort)(def.Trigger ? 1 : 0);
                Shape = def.Shape;
                Position = def.Position;
                Layers = def.Layers;
                Mask = def.Mask;
                UserData = def.UserData;
            }
        }

        [StructLayout(LayoutKind.Sequential)]
        internal struct GateDef
        {
            internal int StructSize;
            internal Axis Up;
            internal Vec3 From, To;
            internal ulong Mask;
        }

        [StructLayout(LayoutKind.Sequential)]
        internal struct QueryFilter
        {
            internal int StructSize, Triggers;
            internal ulong Mask;
            internal BodyId Ignore;

            internal QueryFilter(Jostle.QueryFilter filter)
            {
                StructSize = SizeOf<QueryFilter>.Value;
                Triggers = filter.Triggers ? 1 : 0;
                Mask = filter.Mask;
                Ignore = filter.Ignore;
            }
        }

        [StructLayout(LayoutKind.Sequential)]
        internal struct Positions
        {
            const int Float32 = 1;

            internal IntPtr X, Y, Z;
            internal long Rows, Stride;
            internal int Type;

            internal Positions(IntPtr floats, int rows, int stride)
            {
                if (floats == IntPtr.Zero && rows != 0) throw new ArgumentNullException(nameof(floats));
                X = floats;
                Y = floats + sizeof(float);
                Z = floats + 2 * sizeof(float);
                Rows = rows;
                Stride = stride;
                Type = Float32;
            }
        }

        [StructLayout(LayoutKind.Sequential)]
        internal struct Stay
        {
            internal BodyId A, B;
            internal long Trigger;
        }
    }
}
