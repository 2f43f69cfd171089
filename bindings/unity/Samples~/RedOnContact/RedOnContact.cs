using UnityEngine;

namespace Jostle.Samples
{
    /// <summary>Colors its object red while it touches something, and white otherwise.</summary>
    [RequireComponent(typeof(JostleCollider), typeof(Renderer))]
    public sealed class RedOnContact : MonoBehaviour
    {
        JostleCollider body;
        Material material;

        void Awake()
        {
            material = GetComponent<Renderer>().material;
            material.color = Color.white;
            body = GetComponent<JostleCollider>();
            body.CollisionEnter += Paint;
            body.CollisionExit += Paint;
        }

        void OnDestroy()
        {
            body.CollisionEnter -= Paint;
            body.CollisionExit -= Paint;
            Destroy(material);
        }

        void Paint(JostleContact contact) => material.color = body.IsTouching ? Color.red : Color.white;
    }
}
