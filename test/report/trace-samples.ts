const raw = String.raw;

const showFrame = ({ path, line, name }) => [path && `${path}:${line}`, name].filter(Boolean).join(" ");
export const show = ({ traces }) => traces.map(({ role, frames }) => `${role}: ${frames.map(showFrame).join(" < ")}`);

/** For each trace as printed, the expected "role: path:line name < its caller < ...", the most telling first. */
export const SAMPLES = [
  {
    format: "sass",
    about: "a mixin",
    text: `Error: Undefined variable.
  styles/_button.scss 6:10  rounded()
  styles/main.scss 1:1      root stylesheet`,
    traces: ["cause: styles/_button.scss:6 rounded < styles/main.scss:1"],
  },
  {
    format: "javascript",
    about: "Hermes",
    text: "TypeError: undefined is not a function\n    at load (address at index.android.bundle:1:4711)",
    traces: ["cause: index.android.bundle:1 load"],
  },
  {
    format: "javascript",
    about: "a page's handler of errors",
    text: "Uncaught TypeError: row is undefined at https://shop.example/assets/app.js?v=3:1:144",
    traces: ["cause: assets/app.js:1"],
  },
  {
    format: "python",
    about: "a chain",
    text: raw`Traceback (most recent call last):
  File "C:\app\cli.py", line 3, in <module>
    load()
  File "C:\app\store.py", line 9, in load
    return rows[key]
           ~~~~^^^^^
KeyError: 'id'

During handling of the above exception, another exception occurred:

Traceback (most recent call last):
  File "C:\app\store.py", line 11, in load
    raise Missing(key)
RuntimeError: no such row`,
    traces: ["cause: C:/app/store.py:9 load < C:/app/cli.py:3", "effect: C:/app/store.py:11 load"],
    source: "return rows[key]",
    message: "no such row",
  },
  {
    format: "python",
    about: "an exception group",
    text: `  + Exception Group Traceback (most recent call last):
  |   File "run.py", line 8, in main
  |     async with TaskGroup() as group:
  | ExceptionGroup: unhandled errors (1 sub-exception)
  +-+---------------- 1 ----------------
    | Traceback (most recent call last):
    |   File "jobs.py", line 4, in work
    |     check(job)
    | ValueError: bad job`,
    traces: ["cause: jobs.py:4 work", "effect: run.py:8 main"],
    source: "check(job)",
    message: "bad job",
  },
  {
    format: "faulthandler",
    about: "two threads",
    text: `Thread 0x00007f01 (most recent call first):
  File "pool.py", line 30 in wait

Current thread 0x00007f02 (most recent call first):
  File "codec.py", line 12 in decode
  File "app.py", line 5 in main`,
    traces: ["cause: codec.py:12 decode < app.py:5 main", "bystander: pool.py:30 wait"],
  },
  {
    format: "ipython",
    about: "the old style",
    text: `KeyError                                  Traceback (most recent call last)
<ipython-input-3-9a1f> in <module>
----> 1 table.get("a")

~/lib/table.py in get(self, key)
     19     def get(self, key):
---> 20         return self.rows[key]

KeyError: 'a'`,
    traces: ["cause: ~/lib/table.py:20 get"],
    source: "return self.rows[key]",
  },
  {
    format: "ipython",
    about: "the new style",
    text: `File /lib/log.py:12, in traced.<locals>.run(*args)
---> 12     return call(*args)

File /lib/table.py:20, in Table.get(self, key)
---> 20     return self.rows[key]`,
    traces: ["cause: /lib/table.py:20 Table.get < /lib/log.py:12 traced"],
  },
  {
    format: "rich",
    about: "a box",
    text: `╭──── Traceback (most recent call last) ────╮
│ /app/cli.py:7 in main                     │
│ ❱  7 │   load()                           │
│ /app/store.py:9 in load                   │
│    8 def load():                          │
│ ❱  9 │   return rows[0]                   │
╰───────────────────────────────────────────╯`,
    traces: ["cause: /app/store.py:9 load < /app/cli.py:7 main"],
    source: "return rows[0]",
  },
  {
    format: "pytest",
    about: "long and short entries",
    text: `______ test_total ______

    def test_total():
>       assert total([]) == 0

tests/test_sum.py:4:
_ _ _ _ _ _ _ _
shop/sum.py:7: in total
    return mean(rows)
_ _ _ _ _ _ _ _

    def mean(rows):
>       return sum(rows) / len(rows)
E       ZeroDivisionError: division by zero

shop/sum.py:2: ZeroDivisionError`,
    traces: ["cause: shop/sum.py:2 mean < shop/sum.py:7 total < tests/test_sum.py:4 test_total"],
    source: "return sum(rows) / len(rows)",
    message: "division by zero",
  },
  {
    format: "jvm",
    about: "causes, lambdas, inner classes and constructors",
    text: `java.lang.RuntimeException: outer
	at app//a.Job$1.run(Job.java:3)
Caused by: java.io.IOException: middle
	at a.Job.lambda$start$2(Job.java:9)
	... 1 more
Caused by: java.lang.IllegalStateException: queue is closed
	at java.base/java.lang.Object.wait(Native Method)
	at a.Job$Queue.<init>(Job.java:20) ~[job.jar:1.0]
	Suppressed: java.io.IOException: late
		at a.Job.close(Job.java:30)`,
    traces: [
      "cause: java.lang.Object.wait < a/Job.java:20 a.Job.Queue.Queue",
      "effect: a/Job.java:9 a.Job.start",
      "effect: a/Job.java:3 a.Job.run",
      "bystander: a/Job.java:30 a.Job.close",
    ],
    message: "queue is closed",
  },
  {
    format: "jvm",
    about: "a suppressed exception between a wrapper and its cause",
    text: `java.lang.RuntimeException: outer
	at a.Job.run(Job.java:3)
	Suppressed: java.io.IOException: late
		at a.Job.close(Job.java:30)
Caused by: java.io.IOException: inner
	at a.Job.read(Job.java:9)`,
    traces: [
      "cause: a/Job.java:9 a.Job.read",
      "effect: a/Job.java:3 a.Job.run",
      "bystander: a/Job.java:30 a.Job.close",
    ],
  },
  {
    format: "jvm",
    about: "Kotlin",
    text: `	at a.TourKt.plan$default(Tour.kt:7)
	at a.Tour$Companion.of(Tour.kt:12)
	at a.Screen$refresh$1.invokeSuspend(Screen.kt:44)`,
    traces: ["cause: a/Tour.kt:7 a.plan < a/Tour.kt:12 a.Tour.of < a/Screen.kt:44 a.Screen.refresh"],
  },
  {
    format: "jvm",
    about: "lost line ends",
    text: "I get java.lang.Error: x at a.B.c(B.java:1) at a.B.d(B.java:2) Caused by: a.Oops at a.E.f(E.java:3)",
    traces: ["cause: a/E.java:3 a.E.f", "effect: a/B.java:1 a.B.c < a/B.java:2 a.B.d"],
  },
  {
    format: "javascript",
    about: "V8 with a cause",
    text: raw`Error: cannot start
    at async Object.start [as run] (file:///C:/app/start.js:3:9) {
  [cause]: TypeError: port is not a number
      at new Server (C:\Program Files (x86)\app\server.js:8:11)
      at Array.map (<anonymous>)
      at eval (webpack://app/./src/boot.ts?:5:1)
      at Proxy.eval (webpack-internal:///./node_modules/vue-loader/index.js?!./src/App.vue?vue&type=script:7:1)`,
    traces: [
      "cause: C:/Program Files (x86)/app/server.js:8 Server.constructor < src/boot.ts:5 < src/App.vue:7",
      "effect: C:/app/start.js:3 start",
    ],
    message: "port is not a number",
  },
  {
    format: "javascript",
    about: "Firefox",
    text: "draw/<@https://example.org/js/map.js?v=2:9:5\nMap.prototype.draw@https://example.org/js/map.js?v=2:8:9",
    traces: ["cause: js/map.js:9 draw < js/map.js:8 Map.draw"],
  },
  {
    format: "javascript",
    about: "Vitest",
    text: " ❯ Cart.total src/cart.ts:4:9\n ❯ test/cart.test.ts:7:3",
    traces: ["cause: src/cart.ts:4 Cart.total < test/cart.test.ts:7"],
  },
  {
    format: "go",
    about: "a panic",
    text: `panic: send on closed channel

goroutine 7 [running]:
example.com/m/pool.(*Pool[...]).Put.func1.2({0x1, 0x2})
	/m/pool/pool.go:30 +0xb4
created by main.main in goroutine 1
	/m/main.go:8 +0x1c

goroutine 1 [select]:
main.idle()
	/m/main.go:20 +0x1c`,
    traces: ["cause: /m/pool/pool.go:30 pool.Pool.Put < /m/main.go:8 main.main", "bystander: /m/main.go:20 main.idle"],
    message: "send on closed channel",
  },
  {
    format: "go",
    about: "a race",
    text: `WARNING: DATA RACE
Write at 0x00c0000a4010 by goroutine 7:
  m.(*Set).Add()
      /m/set.go:5 +0x4c

Previous read at 0x00c0000a4010 by goroutine 6:
  m.(*Set).Len()
      /m/set.go:9 +0x3a

Goroutine 7 (running) created at:
  m.Fill()
      /m/fill.go:3 +0x1a`,
    traces: ["cause: /m/set.go:5 m.Set.Add", "cause: /m/set.go:9 m.Set.Len", "bystander: /m/fill.go:3 m.Fill"],
  },
  {
    format: "rust",
    about: "a backtrace",
    text: `thread 'main' panicked at src/grid.rs:27:19:
attempt to subtract with overflow
stack backtrace:
   0: core::panicking::panic_fmt
   1: <app::grid::Grid<T> as core::fmt::Display>::fmt::{{closure}}::h68f2a5d0317cb94e
             at ./src/grid.rs:27:19
   2: app::main`,
    traces: ["cause: src/grid.rs:27 < src/grid.rs:27 app.grid.Grid.fmt < app.main"],
    message: "attempt to subtract with overflow",
  },
  {
    format: "rust",
    about: "the old panic line",
    text: "thread 'main' panicked at 'no such cell', src/grid.rs:4:5",
    traces: ["cause: src/grid.rs:4"],
    message: "no such cell",
  },
  {
    format: "debugger",
    about: "gdb",
    text: `#0  0x00005555555551c4 in geo::Grid<std::pair<int, int> >::operator[] (this=0x0,
    i=3) at src/grid.h:18
#1  (anonymous namespace)::draw (g=...) at src/draw.cc:35
#2  0x00007ffff7dd0d90 in start () from /lib/libc.so.6`,
    traces: ["cause: src/grid.h:18 geo.Grid.operator[] < src/draw.cc:35 draw < start"],
  },
  {
    format: "debugger",
    about: "lldb",
    text: "* thread #1, stop reason = EXC_BAD_ACCESS\n  * frame #0: 0x0000000100003f5c app`Grid::at(this=0x0) at grid.cc:18:12",
    traces: ["cause: grid.cc:18 Grid.at"],
  },
  {
    format: "sanitizer",
    about: "a use after free",
    text: `READ of size 4 at 0x604000000030 thread T0
    #0 0x55e1b7a2c50f in List::front() const src/list.cc:58:3
freed by thread T0 here:
    #0 0x7f3a906b76a8 in free (/lib/libasan.so.8+0xd76a8)
    #1 0x55e1b7a2c456 in List::clear()::{lambda(int)#1}::operator()(int) const src/list.cc:52
previously allocated by thread T0 here:
    #0 0x55e1b7a2c216 in void List::push<int>(int) src/list.cc:16`,
    traces: [
      "cause: free < src/list.cc:52 List.clear",
      "effect: src/list.cc:58 List.front",
      "bystander: src/list.cc:16 List.push",
    ],
  },
  {
    format: "sanitizer",
    about: "Valgrind",
    text: `==12== Invalid read of size 4
==12==    at 0x1091A4: front (list.c:58)
==12==    by 0x1091F0: main (main.c:4)
==12==  Address 0x4a4b040 is 0 bytes inside a block of size 4 free'd
==12==    at 0x484B27F: clear (list.c:52)`,
    traces: ["cause: list.c:52 clear", "effect: list.c:58 front < main.c:4 main"],
  },
  {
    format: "ruby",
    about: "both quote styles and a cause",
    text: `lib/cart.rb:9:in 'Shop::Cart#total': cannot add up (RuntimeError)
	from app.rb:3:in '<main>'
lib/cart.rb:5:in \`block (2 levels) in price': divided by 0 (ZeroDivisionError)
	from lib/cart.rb:4:in \`each'`,
    traces: ["cause: lib/cart.rb:5 price < lib/cart.rb:4 each", "effect: lib/cart.rb:9 Shop.Cart.total < app.rb:3"],
    message: "divided by 0",
  },
  {
    format: "ruby",
    about: "the reversed order",
    text: "Traceback (most recent call last):\n\t1: from app.rb:3:in `run'\nlib/cart.rb:5:in `price': no price (KeyError)",
    traces: ["cause: lib/cart.rb:5 price < app.rb:3 run"],
  },
  {
    format: "php",
    about: "names shifted to their places",
    text: raw`PHP Fatal error:  Uncaught RuntimeException: cart is empty in /app/Cart.php:14
Stack trace:
#0 /app/Order.php(19): Shop\Cart->total()
#1 /app/index.php(22): Shop\Order::place(Array)
#2 {main}`,
    traces: ["cause: /app/Cart.php:14 Shop.Cart.total < /app/Order.php:19 Shop.Order.place < /app/index.php:22"],
    message: "cart is empty",
  },
  {
    format: "dotnet",
    about: "an inner exception and generated methods",
    text: raw`System.InvalidOperationException: not sent
 ---> System.FormatException: bad code
   at Shop.Code..ctor(String text) in C:\src\Code.cs:line 12
   at Shop.Order.<>c__DisplayClass2_0.<Send>b__0(String name)
   --- End of inner exception stack trace ---
   at Shop.Order.<SendAsync>d__3.MoveNext()
   bei Shop.Batch.Run[T](T item) in C:\src\Batch.cs:Zeile 7.`,
    traces: [
      "cause: C:/src/Code.cs:12 Shop.Code.Code < Shop.Order.Send",
      "effect: Shop.Order.SendAsync < C:/src/Batch.cs:7 Shop.Batch.Run",
    ],
    message: "bad code",
  },
  ...[
    [
      "macOS",
      "0   shop   0x0000000102a4 Store::load(int) + 52 (store.cpp:9)\n1   shop   0x0000000102f0 main + 8",
      "store.cpp:9 Store.load < main",
    ],
    ["Android", "#00 pc 0001a2b4  /data/libshop.so (Store::load(int)+52) (BuildId: 9f)", "Store.load"],
    ["glibc", "./shop(store_load+0x34) [0x4011d6]\n./shop(main+0x8)[0x401200]", "store_load < main"],
    ["glog", "@     0x7f3a2c1b  Store::load()\n@     0x7f3a2c90  main", "Store.load < main"],
    [
      "Linux",
      "Call Trace:\n store_load+0x34/0x90 [shop]\n ? idle+0x1/0x9\n ioctl+0x8/0x20 fs/ioctl.c:51",
      "store_load < fs/ioctl.c:51 ioctl",
    ],
    ["WinDbg", raw`00 0012f8a0 004011d6 shop!Store::load+0x34 [C:\src\store.cpp @ 9]`, "C:/src/store.cpp:9 Store.load"],
    [
      "Visual Studio",
      "shop.exe!Store::load(int key) Line 9\tC++\nshop.dll!Shop.Cli.Main() Line 3\tC#",
      "Store.load < Shop.Cli.Main",
    ],
  ].map(([about, text, frames]) => ({ format: "native", about, text, traces: [`cause: ${frames}`] })),
  ...[
    ["Unity", "Shop.Store.Load (System.Int32 key) (at Assets/Store.cs:9)", "Assets/Store.cs:9 Shop.Store.Load"],
    ["py-spy", "load (shop/store.py:9)\nmain (shop/cli.py:3)", "shop/store.py:9 load < shop/cli.py:3 main"],
  ].map(([about, text, frames]) => ({ format: "other", about, text, traces: [`cause: ${frames}`] })),
  ...[
    [
      "dart",
      "the VM",
      "#0      Store.load.<anonymous closure> (package:shop/src/store.dart:9:5)\n<asynchronous suspension>\n#1      _run (dart:async/zone.dart:3:1)\n#2      main (file:///app/bin/shop.dart:3)",
      "shop/lib/src/store.dart:9 Store.load < /app/bin/shop.dart:3 main",
    ],
    [
      "dart",
      "terse",
      "package:shop/store.dart 9:5  Store.load\ntest/store_test.dart 4:3   main.<fn>",
      "shop/lib/store.dart:9 Store.load < test/store_test.dart:4 main",
    ],
    [
      "beam",
      "Elixir",
      "** (KeyError) key :id not found\n    (shop 0.1.0) lib/store.ex:9: anonymous fn/1 in Shop.Store.load!/1\n    (shop 0.1.0) lib/cli.ex:3: Shop.Cli.main([])",
      "lib/store.ex:9 Shop.Store.load! < lib/cli.ex:3 Shop.Cli.main",
    ],
    [
      "beam",
      "Erlang's shell",
      "** exception error: bad argument\n     in function  store:'-load/1-fun-0-'/1 (src/store.erl, line 9)\n     in call from cli:main/0 (src/cli.erl, line 3)",
      "src/store.erl:9 store.load < src/cli.erl:3 cli.main",
    ],
    [
      "beam",
      "an Erlang term",
      '{badarg,[{store,load,1,[{file,"src/store.erl"},{line,9}]},\n  {cli,main,0,\n     [{file,"src/cli.erl"},{line,3}]}]}',
      "src/store.erl:9 store.load < src/cli.erl:3 cli.main",
    ],
    [
      "lua",
      "a traceback",
      "E5108: Error executing lua ...re/shop/store.lua:9: no row\nstack traceback:\n\t[C]: in function 'error'\n\t...re/shop/store.lua:9: in method 'load'\n\tmain.lua:3: in main chunk",
      "...re/shop/store.lua:9 load < main.lua:3",
    ],
    [
      "perl",
      "Carp",
      "no row at lib/Store.pm line 9.\n\tStore::load(3) called at /usr/bin/shop line 3",
      "lib/Store.pm:9 Store.load < /usr/bin/shop:3",
    ],
    [
      "haskell",
      "HasCallStack",
      "CallStack (from HasCallStack):\n  error, called at src/Store.hs:9:5 in shop:Store\n  load, called at app/Main.hs:3:8 in main:Main",
      "src/Store.hs:9 load < app/Main.hs:3",
    ],
    [
      "haskell",
      "a profile",
      "CallStack (from -prof):\n  Store.load (src/Store.hs:(9,1)-(12,30))",
      "src/Store.hs:9 Store.load",
    ],
    [
      "julia",
      "two lines each",
      "Stacktrace:\n [1] load!(key::Int64)\n   @ Shop ~/shop/src/store.jl:9\n [2] top-level scope\n   @ run.jl:3",
      "~/shop/src/store.jl:9 load! < run.jl:3",
    ],
    [
      "julia",
      "one line each",
      "Stacktrace:\n [1] #load#3(::Int64) at /shop/src/store.jl:9",
      "/shop/src/store.jl:9 load",
    ],
    [
      "r",
      "traceback()",
      '3: stop("no row") at store.R#9\n2: load_rows(key) at cli.R#3\n1: main()',
      "stop < store.R:9 load_rows < cli.R:3 main",
    ],
    [
      "r",
      "rlang",
      "Backtrace:\n 1. └─shop::main()\n 2.   └─shop:::load_rows(key) at shop/R/cli.R:3:2",
      "load_rows < shop/R/cli.R:3 main",
    ],
    [
      "r",
      "Rscript",
      "Error in load_rows(key) : no row\nCalls: main ... lapply -> <Anonymous> -> load_rows",
      "load_rows < lapply < main",
    ],
    [
      "powershell",
      "a stack",
      "at Get-Row, C:\\My Shop\\Store.psm1: line 9\nat <ScriptBlock>, /opt/run.ps1: line 3",
      "C:/My Shop/Store.psm1:9 Get-Row < /opt/run.ps1:3",
    ],
    ["powershell", "version 5", raw`At C:\shop\run.ps1:9 char:5`, "C:/shop/run.ps1:9"],
    ["powershell", "version 7", "Get-Item: /opt/shop/run.ps1:9\nLine |", "/opt/shop/run.ps1:9"],
    [
      "vim",
      "functions",
      "Error detected while processing /p/plugin/shop.vim[3]..function shop#store#load[2]..<SNR>9_read:\nline    4:\nE121: Undefined variable: row",
      "read < autoload/shop/store.vim:undefined shop.store.load < /p/plugin/shop.vim:3",
    ],
    ["shell", "bash", "/opt/shop/bin/load: line 9: row: unbound variable", "/opt/shop/bin/load:9"],
    ["shell", "bash in German", "./load.sh: Zeile 9: row: Kommando nicht gefunden.", "load.sh:9"],
    ["shell", "dash", "/usr/bin/load: 9: row: not found", "/usr/bin/load:9"],
    ["shell", "zsh", "/opt/shop/load:cd:9: no such file or directory: rows", "/opt/shop/load:9"],
    ["shell", "ksh", "./load[9]: row: not found", "load:9"],
    [
      "shell",
      "fish",
      "~/shop/load.fish (line 9): Unknown command\nin function 'load'\n\tcalled on line 3 of file ~/shop/run.fish",
      "~/shop/load.fish:9 < ~/shop/run.fish:3",
    ],
    [
      "tracker",
      "Honeybadger",
      "line 9 of [PROJECT_ROOT]/app/store.rb: block in load\nline 3 of [PROJECT_ROOT]/app/cli.rb: run",
      "app/store.rb:9 load < app/cli.rb:3 run",
    ],
    [
      "tracker",
      "Bugsnag",
      "app/Store.php:9 - Shop\\Store::load\napp/run.php:3 - {closure}",
      "app/Store.php:9 Shop.Store.load < app/run.php:3",
    ],
    [
      "tracker",
      "Airbrake",
      "/PROJECT_ROOT/app/store.rb:9:in load\n/GEM_ROOT/rack/builder.rb:3 in call",
      "app/store.rb:9 load < gems/rack/builder.rb:3 call",
    ],
    [
      "tracker",
      "Sentry's issue",
      '  File "store.go", line 9, in (*Store).Load\n    return rows[key]\n  File "main.go", line 3, in main',
      "store.go:9 Store.Load < main.go:3 main",
    ],
    [
      "tracker",
      "Sentry's page",
      "shop/store.py in load at line 9\nshop/cli.py in main at line 3",
      "shop/store.py:9 load < shop/cli.py:3 main",
    ],
    [
      "tracker",
      "Sentry's Markdown",
      "Store.load in src/store.ts [Line 9, column 4] (In app)",
      "src/store.ts:9 Store.load",
    ],
    [
      "tracker",
      "Rollbar",
      'Traceback (most recent call last):\n  File "/app/cli.rb", line 3, in run\n  File "/app/store.rb", line 9, in block in load',
      "/app/store.rb:9 load < /app/cli.rb:3 run",
    ],
    [
      "native",
      "Crashlytics",
      "Crashed: com.apple.main-thread\n0  Shop   0x4a1c closure #1 in Store.load(key:) + 9 (Store.swift:9)\n1  Shop   0x51f0 -[Till open:] + 3 (Till.m:3)",
      "Store.swift:9 Store.load < Till.m:3 Till.open",
    ],
    [
      "native",
      "Swift on Linux",
      "Thread 0 crashed:\n0      0x0000aaaab1c4 Store.total.getter + 52 in shop at /src/Store.swift:9:5\n1 [ra] 0x0000aaaab200 main + 8 in shop at /src/main.swift:3:1",
      "/src/Store.swift:9 Store.total < /src/main.swift:3 main",
    ],
    [
      "debugger",
      "Cython",
      "#0  0x00007f3a in __pyx_pf_4shop_5store_5Store_2load_all (self=0x1) at shop/store.c:2931",
      "shop/store.c:2931 shop.store.Store.load_all",
    ],
    [
      "python",
      "Cython",
      '  File "shop/store.pyx", line 9, in shop.store.load (shop/store.c:2931)',
      "shop/store.pyx:9 shop.store.load",
    ],
    [
      "python",
      "Jinja",
      '  File "/t/base.html", line 3, in top-level template code\n  File "/t/cart.html", line 9, in block \'rows\'',
      "/t/cart.html:9 < /t/base.html:3",
    ],
    [
      "ruby",
      "ERB",
      "app/views/carts/show.html.erb:9:in `_app_views_carts_show_html_erb___41_82'",
      "app/views/carts/show.html.erb:9",
    ],
    [
      "jvm",
      "Scala's closures",
      "at shop.Store$$anonfun$load$1.apply(Store.scala:9)",
      "shop/Store.scala:9 shop.Store.load",
    ],
    [
      "jvm",
      "JSP",
      "at org.apache.jsp.WEB_002dINF.views.cart_005frow_jsp._jspService(cart_005frow_jsp.java:120)",
      "WEB-INF/views/cart_row.jsp:undefined",
    ],
    ["jvm", "Twirl", "at views.html.shop.cart$.apply(cart.template.scala:35)", "views/shop/cart.scala.html:undefined"],
    ["python", "Tornado", 'File "shop/cart_html.generated.py", line 9, in _tt_execute', "shop/cart.html:undefined"],
    ["dotnet", "Razor", "at AspNetCore.Views_Shared__Cart.ExecuteAsync()", "Views/Shared/_Cart.cshtml:undefined"],
    [
      "php",
      "Smarty, and a call with too few arguments",
      "PHP Fatal error:  Uncaught ArgumentCountError: Too few arguments to function price() in /app/money.php:2\n#0 /app/c/5be1c0a7d3f94e2286aa01c4de77b3a90f12c6e8_0.file.cart.tpl.php(41): price()\n#1 {main}",
      "cart.tpl:undefined",
    ],
    [
      "php",
      "Blade",
      "ErrorException: no row (View: /app/resources/views/cart.blade.php) in /app/storage/framework/views/5be1c0a7d3f94e2286aa01c4de77b3a90f12c6e8.php:9",
      "/app/resources/views/cart.blade.php:9",
    ],
    [
      "php",
      "Twig",
      'Uncaught RuntimeError: no row in "shop/cart.twig" at line 9 in /app/var/cache/twig/5b/5be1c0a7d3f94e2286aa01c4de77b3a90f12c6e8.php:70',
      "shop/cart.twig:9",
    ],
    ["template", "Twig", 'Variable "row" does not exist in "@Shop/cart.html.twig" at line 9.', "cart.html.twig:9"],
    ["template", "FreeMarker", '- Failed at: #if row  [in template "cart.ftl" at line 9, column 3]', "cart.ftl:9"],
    [
      "template",
      "Go",
      'Error: template: shop/templates/cart.yaml:9:14: executing "cart" at <.Row>: nil pointer',
      "shop/templates/cart.yaml:9",
    ],
  ].map(([format, about, text, frames]) => ({ format, about, text, traces: [`cause: ${frames}`] })),
  ...[
    ["GHC", "shop: src/Store.hs:(9,1)-(12,30): Non-exhaustive patterns in function load", "cause: src/Store.hs:9"],
    ["Scala 3", "[error] -- [E007] Type Mismatch Error: /src/Store.scala:9:4 ------", "cause: /src/Store.scala:9"],
    ["Elixir", "** (CompileError) lib/store.ex:9: undefined function row/0", "cause: lib/store.ex:9"],
    ["Dart", "error • Undefined name 'row' • lib/store.dart:9:4 • undefined_identifier", "cause: lib/store.dart:9"],
    ["Swift", "Shop/Store.swift:9: Fatal error: Index out of range", "cause: Shop/Store.swift:9"],
    ["Cython", "shop/store.pyx:9:4: undeclared name not builtin: row", "cause: shop/store.pyx:9"],
    ["make", "make[1]: *** [src/Makefile:9: all] Error 1", "effect: src/Makefile:9"],
    ["CMake", "CMake Error at cmake/Shop.cmake:9 (message):", "cause: cmake/Shop.cmake:9"],
    ["gfortran", "At line 9 of file src/grid.f90", "cause: src/grid.f90:9"],
    ["Terraform", '│   on net/main.tf line 9, in resource "subnet" "b":', "cause: net/main.tf:9"],
    ["gcc", "src/a.c:3:9: error: 'n' undeclared", "cause: src/a.c:3"],
    ["rustc", "warning: unused variable\n --> src/a.rs:3:9", "bystander: src/a.rs:3"],
    ["tsc", "src/a.ts(3,9): error TS2532: Object is possibly 'undefined'.", "cause: src/a.ts:3"],
    ["Maven", "[ERROR] /src/A.java:[3,9] cannot find symbol", "cause: /src/A.java:3"],
    ["MSBuild", raw`C:\src\A.cs(3,9): warning CS8602: Possibly null`, "bystander: C:/src/A.cs:3"],
    ["go vet", "./a.go:3:9: unreachable code", "cause: a.go:3"],
    ["go test", "--- FAIL: TestSum (0.00s)\n    a_test.go:3: got 1, want 2", "effect: a_test.go:3"],
    ["ESLint", "/src/a.js\n  3:9  error  Unexpected var  no-var", "cause: /src/a.js:3"],
    ["flake8", "pkg/a.py:3:9: F821 undefined name 'n'", "cause: pkg/a.py:3"],
    ["a Python warning", "pkg/a.py:3: FutureWarning: going away\n  old()", "bystander: pkg/a.py:3"],
    ["assert", "app: src/a.c:3: int pop(stack *): Assertion `n > 0' failed.", "cause: src/a.c:3 pop"],
  ].map(([about, text, trace]) => ({ format: "diagnostic", about, text, traces: [trace] })),
];
