// The members of Unity that the example names, so that it can be compiled. They do nothing.
namespace UnityEngine.Rendering { public enum IndexFormat { UInt16, UInt32 } }

namespace UnityEngine
{
    public struct Vector2 { public Vector2(float x, float y) { } }
    public struct Vector3
    {
        public float x, y, z;
        public Vector3(float x, float y, float z) { this.x = x; this.y = y; this.z = z; }
        public static Vector3 operator -(Vector3 a, Vector3 b) => a;
    }
    public struct Color
    {
        public static Color gray => new Color();
        public static Color HSVToRGB(float h, float s, float v) => gray;
    }
    public enum KeyCode { F, R }
    public class Object { public static void Destroy(Object thing) { } }
    public class Component : Object { public Transform transform => null; }
    public class MonoBehaviour : Component { }
    public class Transform : Component { public Vector3 position { get; set; } }
    public class TextAsset : Object { public string text => ""; }
    public class Shader : Object { public static Shader Find(string name) => null; }
    public class Material : Object { public Material(Shader shader) { } public Color color { get; set; } }
    public class MeshFilter : Component { public Mesh sharedMesh { get; set; } }
    public class MeshRenderer : Component { public Material material { get; set; } }
    public class Mesh : Object
    {
        public Rendering.IndexFormat indexFormat { get; set; }
        public Vector3[] vertices { get; set; }
        public int[] triangles { get; set; }
    }
    public class PolygonCollider2D : Component
    {
        public int pathCount { get; set; }
        public void SetPath(int index, Vector2[] points) { }
        public bool OverlapPoint(Vector2 point) => false;
    }
    public class GameObject : Object
    {
        public GameObject(string name) { }
        public Transform transform => null;
        public T AddComponent<T>() where T : Component => null;
        public T GetComponent<T>() => default(T);
    }
    public class Camera : Component
    {
        public static Camera main => null;
        public bool orthographic { get; set; }
        public float orthographicSize { get; set; }
        public float aspect { get; set; }
        public Vector3 ScreenToWorldPoint(Vector3 point) => point;
    }
    public static class Input
    {
        public static Vector3 mousePosition => new Vector3();
        public static bool GetMouseButtonDown(int button) => false;
        public static bool GetMouseButtonUp(int button) => false;
        public static bool GetKeyDown(KeyCode key) => false;
    }
    public static class ColorUtility
    {
        public static bool TryParseHtmlString(string text, out Color color) { color = Color.gray; return false; }
    }
    public static class Mathf { public static float Max(float a, float b) => a; }
    public static class Debug { public static void Log(object message) { } }
}
