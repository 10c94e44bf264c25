using System;
using System.Runtime.InteropServices;

static class Best
{
    const UnmanagedType Utf8 = UnmanagedType.LPUTF8Str;

    [DllImport("fourfold")] static extern IntPtr fourfold_new([MarshalAs(Utf8)] string options);
    [DllImport("fourfold")] static extern int fourfold_best_move(IntPtr solver, [MarshalAs(Utf8)] string position, out int column);
    [DllImport("fourfold")] static extern int fourfold_score(IntPtr solver, [MarshalAs(Utf8)] string position, out int score);
    // These two give an IntPtr. Given a string, the runtime would free the library's memory as its own.
    [DllImport("fourfold")] static extern IntPtr fourfold_ask(IntPtr solver, [MarshalAs(Utf8)] string request);
    [DllImport("fourfold")] static extern IntPtr fourfold_last_error();
    [DllImport("fourfold")] static extern void fourfold_free_string(IntPtr answer);
    [DllImport("fourfold")] static extern void fourfold_free(IntPtr solver);

    static void Check(bool isFine)
    {
        if (!isFine) throw new InvalidOperationException(Marshal.PtrToStringUTF8(fourfold_last_error()));
    }

    static void Main()
    {
        IntPtr solver = fourfold_new("{\"memory\": \"32MiB\"}");
        Check(solver != IntPtr.Zero);
        Check(fourfold_best_move(solver, "4453", out int column) == 0);
        Check(fourfold_score(solver, "4453", out int score) == 0);
        Console.WriteLine($"best {column}, score {score}");

        IntPtr answer = fourfold_ask(solver, "connect4/move?moves=112233&engine=level:5");
        Console.WriteLine(Marshal.PtrToStringUTF8(answer));
        fourfold_free_string(answer);
        fourfold_free(solver);
    }
}
