// Queries see the world as the last step left it. They fill what the caller gives them.
using System;
using System.Collections.Generic;

namespace Jostle
{
    public sealed partial class World
    {
        static readonly int HitSize = Native.SizeOf<RayHit>.Value;

        Native.ListsHandle lists;
        BodyId[] overlaps = new BodyId[1];

        /// <summary>For each slot, the centers within the radius. Fixed bodies and triggers take no part.</summary>
        public void Neighbors(double radius, NeighborLists result, ulong mask = AllLayers) =>
            Fill(result, Native.jostle_neighbors(handle, radius, mask, Scratch()));

        /// <summary>Neighbors of the first count points.</summary>
        public void NeighborsAt(Vec3[] points, int count, double radius, NeighborLists result, ulong mask = AllLayers)
        {
            Buffers.Require(points, count, nameof(points));
            Fill(result, Native.jostle_neighbors_at(handle, points, count, radius, mask, Scratch()));
        }

        /// <summary>The first k neighbors, nearest first and ties by index.</summary>
        public void Nearest(int k, double radius, NeighborLists result, ulong mask = AllLayers) =>
            Fill(result, Native.jostle_nearest(handle, k, radius, mask, Scratch()));

        public void NearestAt(
            Vec3[] points, int count, int k, double radius, NeighborLists result, ulong mask = AllLayers)
        {
            Buffers.Require(points, count, nameof(points));
            Fill(result, Native.jostle_nearest_at(handle, points, count, k, radius, mask, Scratch()));
        }

        /// <summary>For each slot, the fixed bodies within the distance of its center.</summary>
        public void Obstacles(double distance, ObstacleLists result, ulong mask = AllLayers) =>
            Fill(result, Native.jostle_obstacles(handle, distance, mask, Scratch()));

        /// <summary>The first body on the way, if there is one.</summary>
        public bool Raycast(Vec3 from, Vec3 to, out RayHit hit, QueryFilter filter = default(QueryFilter))
        {
            var among = new Native.QueryFilter(filter);
            Native.jostle_raycast(handle, from, to, ref among, out hit, HitSize).Check();
            return hit.Hit;
        }

        /// <summary>Raycast in parallel, for the first count rays.</summary>
        public void RaycastAll(RayQuery[] rays, int count, RayHit[] hits, QueryFilter filter = default(QueryFilter))
        {
            Buffers.Require(rays, count, nameof(rays));
            Buffers.Require(hits, count, nameof(hits));
            var among = new Native.QueryFilter(filter);
            Native.jostle_raycast_all(handle, rays, count, ref among, hits, HitSize).Check();
        }

        /// <summary>Whether Raycast would hit nothing.</summary>
        public bool LineOfSight(Vec3 from, Vec3 to, QueryFilter filter = default(QueryFilter))
        {
            var among = new Native.QueryFilter(filter);
            Native.jostle_line_of_sight(handle, from, to, ref among, out int clear).Check();
            return clear != 0;
        }

        /// <summary>LineOfSight in parallel, as 0 or 1, for the first count rays.</summary>
        public void LineOfSightAll(RayQuery[] rays, int count, byte[] clear, QueryFilter filter = default(QueryFilter))
        {
            Buffers.Require(rays, count, nameof(rays));
            Buffers.Require(clear, count, nameof(clear));
            var among = new Native.QueryFilter(filter);
            Native.jostle_line_of_sight_all(handle, rays, count, ref among, clear).Check();
        }

        /// <summary>Raycast for a shape whose center goes from one point to the other.</summary>
        public bool ShapeCast(
            Shape shape, Vec3 from, Vec3 to, out RayHit hit, QueryFilter filter = default(QueryFilter))
        {
            var among = new Native.QueryFilter(filter);
            Native.jostle_shape_cast(handle, ref shape, from, to, ref among, out hit, HitSize).Check();
            return hit.Hit;
        }

        /// <summary>Replaces the list's contents with the bodies that the shape touches, in order of index.</summary>
        public void Overlapping(
            Shape shape, Vec3 position, List<BodyId> result, QueryFilter filter = default(QueryFilter))
        {
            if (result == null) throw new ArgumentNullException(nameof(result));
            var among = new Native.QueryFilter(filter);
            Status status;
            long count = 0;
            do
            {
                Buffers.Reserve(ref overlaps, count);
                status = Native.jostle_overlapping(
                    handle, ref shape, position, ref among, overlaps, overlaps.Length, out count);
            } while (status == Status.BufferTooSmall);
            status.Check();
            result.Clear();
            for (int i = 0; i < count; ++i) result.Add(overlaps[i]);
        }

        Native.ListsHandle Scratch()
        {
            if (lists == null) Native.jostle_lists_create(out lists).Check();
            return lists;
        }

        void Fill<T>(Lists<T> result, Status query)
        {
            query.Check();
            if (result == null) throw new ArgumentNullException(nameof(result));
            result.CopyFrom(lists);
        }
    }
}
