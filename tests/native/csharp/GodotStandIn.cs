// The parts of Godot 4 that the probe uses, with Godot's names and signatures, and a main loop.
using System;
using System.Collections.Generic;
using System.Linq;

namespace Godot
{
    public class GodotObject
    {
        static ulong made;
        readonly ulong id = ++made;

        internal bool Freed { get; set; }

        public static bool IsInstanceValid(GodotObject instance) => instance != null && !instance.Freed;

        public ulong GetInstanceId() => Freed ? throw new ObjectDisposedException("node") : id;
    }

    public sealed class StringName
    {
        public override string ToString() => "Cave";
    }

    public class Node : GodotObject
    {
        // The engine's side of a node, which no walk of the managed heap can see.
        static readonly Dictionary<Node, List<Node>> Children = new Dictionary<Node, List<Node>>();

        public Node() => Children[this] = new List<Node>();

        public event Action TreeExiting;

        public StringName Name { get; } = new StringName();

        public IEnumerable<Node> GetChildren(bool includeInternal = false) => Children[this];

        public void AddChild(Node node) => Children[this].Add(node);

        public virtual void _ExitTree()
        {
        }

        internal void Exit()
        {
            Children[this].ForEach(child => child.Exit());
            _ExitTree();
            TreeExiting?.Invoke();
        }

        internal void Free()
        {
            foreach (List<Node> siblings in Children.Values) siblings.Remove(this);
            Children[this].ToList().ForEach(child => child.Free());
            Freed = true;
        }
    }

    public class Window : Node
    {
    }

    public class MainLoop : GodotObject
    {
    }

    public class SceneTree : MainLoop
    {
        public event Action ProcessFrame;

        public Window Root { get; } = new Window();
        public Node CurrentScene { get; private set; }

        public static void Run(Node autoload, params Func<Node>[] scenes)
        {
            var tree = new SceneTree();
            Engine.Loop = tree;
            tree.Root.AddChild(autoload);
            foreach (Func<Node> scene in scenes)
            {
                Node old = tree.CurrentScene;
                old?.Exit();
                tree.CurrentScene = null;
                tree.ProcessFrame?.Invoke();
                old?.Free();
                tree.Root.AddChild(tree.CurrentScene = scene());
                while (Callable.Deferred.Count > 0) Callable.Deferred.Dequeue()();
                tree.ProcessFrame?.Invoke();
            }
            tree.Root.Exit();
            tree.Root.Free();
        }
    }

    public static class Engine
    {
        internal static MainLoop Loop { get; set; }

        public static MainLoop GetMainLoop() => Loop;

        public static bool IsEditorHint() => false;
    }

    public readonly struct Callable
    {
        internal static readonly Queue<Action> Deferred = new Queue<Action>();
        readonly Action action;

        Callable(Action action) => this.action = action;

        public static Callable From(Action action) => new Callable(action);

        public void CallDeferred() => Deferred.Enqueue(action);
    }

    public static class GD
    {
        public static void PushWarning(string message) => Console.Error.WriteLine(message);
    }
}
