using System.Runtime.InteropServices;

namespace Jostle
{
    [StructLayout(LayoutKind.Sequential)]
    public struct TimedPosition
    {
        public double Time;
        public Vec3 Position;

        public TimedPosition(double time, Vec3 position) { Time = time; Position = position; }
    }

    /// <summary>
    /// The true time of another physics engine's callback. Unity calls back a step late, so the
    /// last position before the contact is two steps old: keep that much history.
    /// </summary>
    public static class Timing
    {
        /// <summary>
        /// When the mover, going straight from before to after, first touches the target. Null if no
        /// contact begins between them.
        /// </summary>
        public static double? PassingTime(
            Shape mover, TimedPosition before, TimedPosition after, Shape target, Vec3 targetPosition)
        {
            Native.jostle_passing_time(ref mover, before, after, ref target, targetPosition, out double time).Check();
            return OrNull(time);
        }

        /// <summary>
        /// For a body that the engine has already stopped or bounced: when the mover, going on from
        /// before, reaches the plane of the reported contact. Null if it never does, or already has.
        /// </summary>
        public static double? CollisionTime(
            Shape mover, TimedPosition before, Vec3 velocity, Vec3 contactPoint, Vec3 contactNormal)
        {
            Native.jostle_collision_time(ref mover, before, velocity, contactPoint, contactNormal, out double time)
                .Check();
            return OrNull(time);
        }

        static double? OrNull(double time) => double.IsNaN(time) ? (double?)null : time;
    }
}
