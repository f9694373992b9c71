namespace Waydown.Internal
{
    using System;
    using System.Collections.Generic;
    using System.Linq;
    using System.Reflection;

    /// <summary>What the probe asks of an engine. As it stands, there is none.</summary>
    class Host
    {
        static readonly string[] NotGames =
        {
            "System", "Microsoft", "mscorlib", "netstandard", "Mono", "I18N", "WindowsBase", "Unity", "UnityEngine",
            "UnityEditor", "GodotSharp", "GodotSharpEditor", "GodotPlugins", "nunit", "NUnit3", "xunit", "testhost",
        };

        public virtual string Engine => null;
        public virtual string App => Assembly.GetEntryAssembly()?.GetName().Name;
        public virtual string TracePath => "trace.jsonl";
        public virtual string[] Unseen => Array.Empty<string>();

        /// <summary>The base class of all that the engine can destroy.</summary>
        public virtual Type Destructible => null;

        public static Host Create()
        {
#if UNITY_5_3_OR_NEWER
            return new UnityHost();
#elif GODOT && NETCOREAPP3_0_OR_GREATER
            return new GodotHost();
#else
            return new Host();
#endif
        }

        public virtual bool IsGame(Assembly assembly)
        {
            return assembly == typeof(Host).Assembly || assembly == Assembly.GetEntryAssembly()
                || !NotGames.Contains(assembly.GetName().Name.Split('.')[0]);
        }

        /// <summary>Asked only of a <see cref="Destructible"/>.</summary>
        public virtual bool IsDestroyed(object instance) => false;

        /// <summary>The objects that the engine keeps alive.</summary>
        public virtual IEnumerable<object> Roots() => Array.Empty<object>();

        public virtual void Warn(string message) => Console.Error.WriteLine(message);

        /// <summary>Starts to tell the probe of scene changes.</summary>
        public virtual void Follow(Probe probe)
        {
        }
    }
}

#if UNITY_5_3_OR_NEWER
namespace Waydown.Internal
{
    using System.Collections.Generic;
    using System.Linq;
    using System.Reflection;
    using UnityEngine;
    using UnityEngine.SceneManagement;

    sealed class UnityHost : Host
    {
        Probe probe;

        public override string Engine => "unity";
        public override string App => Application.productName;
        public override string TracePath => Application.isEditor ? "trace.jsonl" : Application.persistentDataPath + "/trace.jsonl";
        public override System.Type Destructible => typeof(UnityEngine.Object);

        // The editor loads hundreds of libraries of its own.
        public override bool IsGame(Assembly assembly) =>
            base.IsGame(assembly) && (!Application.isEditor || assembly.Location.Contains("ScriptAssemblies"));

        public override bool IsDestroyed(object instance) => (UnityEngine.Object)instance == null;

        public override IEnumerable<object> Roots() =>
            Resources.FindObjectsOfTypeAll<MonoBehaviour>().Concat<object>(Resources.FindObjectsOfTypeAll<ScriptableObject>());

        public override void Warn(string message) => Debug.LogWarning(message);

        public override void Follow(Probe started)
        {
            probe = started;
            SceneManager.sceneLoaded += OnLoaded;
            SceneManager.sceneUnloaded += OnUnloaded;
            Application.quitting += OnQuitting;
        }

        [RuntimeInitializeOnLoadMethod(RuntimeInitializeLoadType.BeforeSceneLoad)]
        static void StartByItself()
        {
#if !WAYDOWN_NO_AUTOSTART
            if (Debug.isDebugBuild) Probe.Start();
#endif
        }

        void OnLoaded(Scene scene, LoadSceneMode mode) => probe.Change(null, scene, scene.name);

        void OnUnloaded(Scene scene) => probe.Change(scene, null, null);

        void OnQuitting()
        {
            // With domain reloading off, these events outlast play mode.
            SceneManager.sceneLoaded -= OnLoaded;
            SceneManager.sceneUnloaded -= OnUnloaded;
            Application.quitting -= OnQuitting;
            probe.End();
        }
    }
}
#endif

#if GODOT && NETCOREAPP3_0_OR_GREATER
namespace Waydown.Internal
{
    using System.Collections.Generic;
    using Godot;

    sealed class GodotHost : Host
    {
        Probe probe;
        SceneTree tree;
        object scene;

        public override string Engine => "godot";
        public override string App => typeof(Host).Assembly.GetName().Name;
        public override string[] Unseen => new[] { "Godot's built-in signals, and Connect()" };
        public override System.Type Destructible => typeof(GodotObject);

        public override bool IsDestroyed(object instance) => !GodotObject.IsInstanceValid((GodotObject)instance);

        public override IEnumerable<object> Roots()
        {
            var nodes = new List<Node>();
            if (tree != null) nodes.Add(tree.Root);
            for (int next = 0; next < nodes.Count; next++) nodes.AddRange(nodes[next].GetChildren());
            return nodes;
        }

        public override void Warn(string message) => GD.PushWarning(message);

        public override void Follow(Probe started)
        {
            probe = started;
            tree = Godot.Engine.GetMainLoop() as SceneTree;
            if (tree == null) return;
            tree.ProcessFrame += OnFrame;
            // The root leaves the tree after all its children and before any of them is freed.
            tree.Root.TreeExiting += probe.End;
            OnFrame();
        }

        // Not in an exported game, which runs this before it has set up the calls into the engine.
#if TOOLS && !WAYDOWN_NO_AUTOSTART
#pragma warning disable CA2255
        [System.Runtime.CompilerServices.ModuleInitializer]
        internal static void StartByItself()
        {
            // Deferred, since there may be no scene tree yet.
            if (!Godot.Engine.IsEditorHint()) Callable.From(() => { Probe.Start(); }).CallDeferred();
        }
#pragma warning restore CA2255
#endif

        // There is no current scene for a moment during a change, and the old one may not be freed by then.
        void OnFrame()
        {
            Node current = tree.CurrentScene;
            if (current == null || Equals(scene, current.GetInstanceId())) return;
            probe.Change(scene, scene = current.GetInstanceId(), current.Name.ToString());
        }
    }
}
#endif
