using System;
using UnityEngine;

namespace Jostle
{
    /// <summary>A box that scales and turns with its transform. A turn takes effect when a step starts.</summary>
    [AddComponentMenu("Jostle/Box Collider")]
    public sealed class JostleBoxCollider : JostleCollider
    {
        public Vector3 size = Vector3.one;

        internal override Shape CurrentShape()
        {
            Vec3 scale = transform.lossyScale.ToVec3();
            var edges = new Vec3(size.x * Math.Abs(scale.X), size.y * Math.Abs(scale.Y), size.z * Math.Abs(scale.Z));
            return Shape.Box(edges, transform.rotation.ToQuat());
        }
    }
}
