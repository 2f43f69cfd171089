using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;

/// <summary>Runs each public static method of each class whose name ends in Tests.</summary>
static class Runner
{
    static int Main()
    {
        MethodInfo[] tests = Assembly.GetExecutingAssembly().GetTypes().Where(type => type.Name.EndsWith("Tests"))
            .SelectMany(type => type.GetMethods(BindingFlags.Public | BindingFlags.Static)).ToArray();
        int failures = 0;
        foreach (MethodInfo test in tests)
        {
            try
            {
                test.Invoke(null, null);
            }
            catch (TargetInvocationException failure)
            {
                ++failures;
                Console.WriteLine($"FAILED {test.DeclaringType}.{test.Name}: {failure.InnerException}");
            }
        }
        Console.WriteLine($"{tests.Length - failures} passed, {failures} failed");
        return failures == 0 && tests.Length > 0 ? 0 : 1;
    }
}

static class Expect
{
    public static void True(bool condition) => Equal(true, condition);

    public static void Equal<T>(T expected, T found)
    {
        if (!Equals(expected, found)) throw new Exception($"expected {expected}, but found {found}");
    }

    public static void Sequence<T>(IEnumerable<T> found, params T[] expected) =>
        Equal(string.Join(" | ", expected), string.Join(" | ", found));

    public static T Throws<T>(Action action, string words = "") where T : Exception
    {
        try
        {
            action();
        }
        catch (T exception) when (exception.Message.Contains(words))
        {
            return exception;
        }
        throw new Exception($"expected a {typeof(T).Name}");
    }

    /// <summary>After as many rounds again to warm up.</summary>
    public static void NoGarbage(int rounds, Action round)
    {
        for (int i = 0; i < rounds; ++i) round();
        long start = GC.GetAllocatedBytesForCurrentThread();
        for (int i = 0; i < rounds; ++i) round();
        long end = GC.GetAllocatedBytesForCurrentThread();
        Equal(0, end - start);
        // The counter must be able to see one small object.
        end = GC.GetAllocatedBytesForCurrentThread();
        GC.KeepAlive(new object());
        True(GC.GetAllocatedBytesForCurrentThread() > end);
    }
}
