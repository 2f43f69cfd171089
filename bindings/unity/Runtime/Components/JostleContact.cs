using UnityEngine;

namespace Jostle
{
    /// <summary>An enter or an exit, as one of its two colliders sees it.</summary>
    public struct JostleContact
    {
        /// <summary>May be disabled or destroyed by now. Null for a body that has no collider.</summary>
        public readonly JostleCollider Other;
        /// <summary>The true instant, on the clock of Time.fixedTimeAsDouble.</summary>
        public readonly double Time;
        public readonly Vector3 Point;
        /// <summary>A unit vector toward Other.</summary>
        public readonly Vector3 Normal;

        internal JostleContact(JostleCollider other, double time, Vector3 point, Vector3 normal)
        {
            Other = other;
            Time = time;
            Point = point;
            Normal = normal;
        }
    }
}
