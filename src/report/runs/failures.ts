// The failed tests that a runner's log names.
import type { Line } from "../lines.ts";
import { cleanPath } from "../names.ts";
import type { FailedTest } from "../report.ts";

type Named = Omit<FailedTest, "start" | "end">;

interface Runner {
  /** A cheap test that each of its failing logs passes. */
  readonly hint: RegExp;
  failure(text: string, lines: readonly Line[], index: number): Named | undefined;
}

/** More failures than this say nothing new, and each is looked up in the repository. */
const MAX_FAILURES = 200;
/** How many lines from its name a runner may print a test's file, or the rest of its title. */
const NEARBY = 6;

/** `a.b.Class`, `a::b`, `A\B\Class` or `Class$Nested`. */
const stepsOf = (name: string) => name.split(/[.:\\$+]+/).filter(Boolean);

/** The patterns' groups are `path`, `line`, and either a qualified `name` or `titles` joined by `>`. */
function runner(hint: RegExp, ...patterns: RegExp[]): Runner {
  return {
    hint,
    failure(text) {
      const groups = patterns.map((pattern) => pattern.exec(text)?.groups).find(Boolean);
      if (!groups) return undefined;
      const { path, line, owner = "", name = "", titles } = groups;
      const names = [...stepsOf(owner), ...stepsOf(name), ...(titles?.split(/ [>›] /) ?? [])];
      return { path: path && cleanPath(path), line: Number(line) || undefined, names };
    },
  };
}

const pytest = runner(
  /FAILED|ERROR|__ (?:\w+\.)*test/,
  /^(?:\[gw\d+\] (?:\[ *\d+%\] )?)?(?:FAILED|ERROR) (?<path>\S+?\.py)(?:::(?<name>[\w:]+)|$| - )/,
  /^(?<path>\S+?\.py)::(?<name>[\w:]+)(?:\[.*\])? (?:FAILED|ERROR)\b/,
  /^_+ (?:ERROR at \w+ of )?(?<name>(?:\w+\.)*test\w*)(?:\[.*\])? _+$/,
);
const unittest = runner(/^(?:FAIL|ERROR): /m, /^(?:FAIL|ERROR): (?<name>\w+) \((?<owner>[\w.]+?)(?:\.\k<name>)?\)/);
const vitest = runner(/FAIL /, /^FAIL +(?:\|\S+\| +|\w+ {2})?(?<path>\S+\.[cm]?[jt]sx?) > (?<titles>.+)/);
const cargo = runner(
  /FAIL/,
  /^test (?<name>[\w:]+) (?:- should panic )?\.\.\. FAILED$/,
  /^---- (?<name>[\w:]+) stdout ----$/,
  /^FAIL \[ *[\d.]+s\] (?:\(.{1,20}\) )?\S+ (?<name>[\w:]+)$/, // nextest
  /^test (?<path>\S+\.rs) - (?<name>[\w:]+)\S* \(line (?<line>\d+)\)(?: - [a-z ]+)? \.\.\. FAILED$/, // in documentation
);
const maven = runner(
  /<<< (?:FAILURE|ERROR)|\[ERROR\] (?:Failures|Errors):/,
  /^(?:\[ERROR\] )?(?<name>\w+)(?:\[.*\])?\((?<owner>(?:[a-z]\w*\.)*[A-Z][\w$]*)\) +Time elapsed.* <<< /,
  /^(?:\[ERROR\] )?(?<name>[\w$]+(?:\.[\w$]+)+)(?:[([{].*)? +(?:-- )?Time elapsed.* <<< /,
  /^\[ERROR\] {3}(?:Run \d+: )?(?<name>[A-Z][\w$]*\.\w+)(?::(?<line>\d+)|[ >]|$)/,
);
const gradle = runner(/ FAILED$/m, /^(?<owner>[\w.$]+) > (?<titles>.+?)(?:\([\w, .<>[\]]*\))?(?:\[.*\])? FAILED$/);
const dotnet = runner(
  /Failed \S|\[FAIL\]/,
  /^Failed (?<name>[\w.+]+)(?: ?\(.*\))? \[[<\d][^\]]*s\]$/,
  /^\[xUnit\.net [\d:.]+\] +(?<name>[\w.+]+)(?:\(.*\))? \[FAIL\]$/,
);
const rspec = runner(/^rspec /m, /^rspec '?(?<path>\S+?\.rb)(?::(?<line>\d+)|\[[\d:]+\])'? # (?<titles>.+)/);
const minitest = runner(/#test_/, /^(?<owner>[\w:]+)#(?<name>test_\w+)(?: \[(?<path>\S+):(?<line>\d+)\])?:$/);
const phpunit = runner(/^\d+\) \S+::/m, /^\d+\) (?<name>[\w\\]+::\w+)(?:$|[ @#])/);
/** As a JUnit report's test cases are written out. A class's name may be a file's, or a suite's title. */
const junit = runner(
  /^FAILED .* > /m,
  /^FAILED (?<path>\S+\.(?:[cm]?[jt]sx?|py|rb|php)) > (?<titles>.+?)(?:\[.*\]|\(\))?$/,
  /^FAILED (?<owner>[\w.:\\$+/-]+) > (?<name>[\w:.]+)(?:[([/].*)?$/,
  /^FAILED (?:(?<owner>[\w.:\\$+/-]+) > )?(?<titles>.+ .+)/,
);

const JEST_FILE = /^FAIL +(?:\S+ +)?(\S+\.[cm]?[jt]sx?)(?: \(.*\))?$/;
const jest: Runner = {
  hint: /●/,
  failure(text, lines, index) {
    const titles = /^● (?!Console$|Validation |Deprecation )(.+)/.exec(text)?.[1];
    if (!titles) return undefined;
    const heading = lines.slice(0, index).findLast((line) => JEST_FILE.test(line.text));
    const names = titles === "Test suite failed to run" ? [] : titles.split(" › ");
    // systemd marks its units with the same dot.
    if (!heading && !/^(?:expect\(|\w*Error\b)/.test(lines[index + 1]?.text ?? "")) return undefined;
    return { path: heading && cleanPath(JEST_FILE.exec(heading.text)![1]!), names };
  },
};

const mocha: Runner = {
  hint: /^ *\d+ failing$/m,
  failure(text, lines, index) {
    if (!/^\d+\) /.test(text) || !lines[index]!.afterBlank) return undefined;
    const near = lines.slice(index, index + NEARBY);
    const titles = near.slice(0, near.findIndex((line) => line.text.endsWith(":")) + 1);
    const isNested = titles.every((line, i) => i === 0 || (!line.afterBlank && line.indent > titles[i - 1]!.indent));
    if (titles.length === 0 || !isNested) return undefined;
    return { names: titles.map((line) => line.text.replace(/^\d+\) |:$/g, "")) };
  },
};

/** A test that Node's own runner names by its title, and nearby by where it is written. */
function titledAt(title: string, location: RegExpExecArray | null | undefined): Named {
  const [, path, line] = location ?? [];
  return { path: path && cleanPath(path), line: Number(line) || undefined, names: [title] };
}

/** The Test Anything Protocol, which Node's runner prints into a pipe, as tape and Bats do. */
const tap: Runner = {
  hint: /^ *not ok \d/m,
  failure(text, lines, index) {
    const title = /^not ok \d+ (?:- )?(.+)/.exec(text)?.[1];
    if (!title || /(?<!\\)# (?:TODO|SKIP)\b/i.test(title)) return undefined;
    const hasFields = lines[index + 1]?.text === "---";
    const fields = hasFields ? lines.slice(index + 2, index + 1 + NEARBY).map((line) => line.text) : [];
    if (fields.includes("failureType: 'subtestsFailed'")) return undefined;
    const location = /^location: '(.+):(\d+):\d+'$/m.exec(fields.join("\n"));
    return titledAt(title.replace(/\\([#\\])/g, "$1"), location);
  },
};

/** Its closing list has no suites, which the tree above marks as failed too. */
const nodeSpec: Runner = {
  hint: /✖ failing tests:/,
  failure(text, lines, index) {
    const title = /^✖ (.+) \([\d.]+ms\)$/.exec(text)?.[1];
    const location = title ? /^test at (.+):(\d+):\d+$/.exec(lines[index - 1]?.text ?? "") : undefined;
    return location ? titledAt(title!, location) : undefined;
  },
};

const go: Runner = {
  hint: /--- FAIL: /,
  failure(text, lines, index) {
    const name = /^--- FAIL: (\w+) /.exec(text)?.[1];
    if (!name) return undefined;
    const ending = lines.find((line, at) => at > index && line.text.startsWith("FAIL\t"));
    return { names: [...(ending?.text.split("\t")[1]?.split("/") ?? []), name] };
  },
};

/** A line belongs to the first runner that reads it. */
const RUNNERS = [
  pytest,
  unittest,
  vitest,
  jest,
  mocha,
  tap,
  nodeSpec,
  go,
  cargo,
  maven,
  dotnet,
  rspec,
  minitest,
  phpunit,
  junit,
  gradle,
];

/** Finds the failed tests among `lines`, which hold `text`, and marks their lines as log. Cases of one test count once. */
export function readFailures(lines: readonly Line[], text: string): FailedTest[] {
  const runners = RUNNERS.filter(({ hint }) => hint.test(text));
  const failures = new Map<string, FailedTest>();
  let read = 0;
  for (const [index, line] of runners.length > 0 ? lines.entries() : []) {
    const named = runners.map(({ failure }) => failure(line.text, lines, index)).find(Boolean);
    if (!named) continue;
    line.kind ??= "log";
    const key = `${named.path}:${named.line}:${named.names}`;
    if (!failures.has(key)) failures.set(key, { ...named, start: line.start, end: line.end });
    if (failures.size === MAX_FAILURES || ++read === MAX_FAILURES * NEARBY) break;
  }
  return [...failures.values()];
}
