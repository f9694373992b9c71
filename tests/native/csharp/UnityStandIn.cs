// The parts of Unity that the probe uses, with Unity's names and signatures, and a player loop of three calls.
using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;

namespace UnityEngine
{
    public enum RuntimeInitializeLoadType
    {
        AfterSceneLoad,
        BeforeSceneLoad,
    }

    [AttributeUsage(AttributeTargets.Method)]
    public sealed class RuntimeInitializeOnLoadMethodAttribute : Attribute
    {
        public RuntimeInitializeOnLoadMethodAttribute(RuntimeInitializeLoadType loadType)
        {
        }
    }

    public class Object
    {
        internal static readonly List<Object> Alive = new List<Object>();
        internal bool Destroyed, Lasts;

        public Object() => Alive.Add(this);

        public static bool operator ==(Object x, Object y) => ReferenceEquals(x?.Destroyed == true ? null : x, y);

        public static bool operator !=(Object x, Object y) => !(x == y);

        public static void DontDestroyOnLoad(Object target) => target.Lasts = true;

        public override bool Equals(object other) => ReferenceEquals(this, other);

        public override int GetHashCode() => 0;
    }

    public class MonoBehaviour : Object
    {
    }

    public class ScriptableObject : Object
    {
        public ScriptableObject() => Lasts = true;
    }

    public static class Resources
    {
        public static T[] FindObjectsOfTypeAll<T>() where T : Object => Object.Alive.OfType<T>().ToArray();
    }

    public static class Debug
    {
        public static bool isDebugBuild => true;

        public static void LogWarning(object message) => Console.Error.WriteLine(message);
    }

    public static class Application
    {
        public static event Action quitting;

        public static bool isEditor => true;
        public static string productName => "Stand-in";
        public static string persistentDataPath => ".";

        public static void Run(Assembly game, params Action[] scenes)
        {
            foreach (MethodInfo method in game.GetTypes().SelectMany(type => type.GetMethods(BindingFlags.Static | BindingFlags.NonPublic)))
            {
                if (method.IsDefined(typeof(RuntimeInitializeOnLoadMethodAttribute))) method.Invoke(null, null);
            }
            foreach (Action awake in scenes) SceneManagement.SceneManager.Load(awake);
            quitting();
            Object.Alive.ForEach(each => each.Destroyed = true);
        }
    }
}

namespace UnityEngine.Events
{
    public delegate void UnityAction();

    public delegate void UnityAction<T0>(T0 arg0);

    public delegate void UnityAction<T0, T1>(T0 arg0, T1 arg1);

    public class UnityEvent
    {
        readonly List<InvokableCall> m_RuntimeCalls = new List<InvokableCall>();
        readonly List<InvokableCall> m_ExecutingCalls = new List<InvokableCall>();

        public void AddListener(UnityAction call)
        {
            m_RuntimeCalls.Add(new InvokableCall(call));
            m_ExecutingCalls.Add(m_RuntimeCalls.Last());
        }

        public void RemoveListener(UnityAction call) => m_RuntimeCalls.RemoveAll(each => each.Is(call));
    }

    sealed class InvokableCall
    {
        public InvokableCall(UnityAction call) => Delegate += call;

        event UnityAction Delegate;

        public bool Is(UnityAction call) => Delegate == call;
    }
}

namespace UnityEngine.SceneManagement
{
    public enum LoadSceneMode
    {
        Single,
    }

    public struct Scene
    {
        internal int Handle;

        public string name => "Cave";
    }

    public static class SceneManager
    {
        static Scene current;

        public static event Events.UnityAction<Scene, LoadSceneMode> sceneLoaded;
        public static event Events.UnityAction<Scene> sceneUnloaded;

        internal static void Load(Action awake)
        {
            foreach (Object each in Object.Alive.Where(each => !each.Lasts).ToList())
            {
                each.GetType().GetMethod("OnDestroy", BindingFlags.Instance | BindingFlags.NonPublic)?.Invoke(each, null);
                each.Destroyed = true;
                Object.Alive.Remove(each);
            }
            if (current.Handle != 0) sceneUnloaded?.Invoke(current);
            current.Handle++;
            awake();
            sceneLoaded?.Invoke(current, LoadSceneMode.Single);
        }
    }
}
