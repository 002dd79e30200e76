import { symbolName } from "../names.ts";
import { placeIn, type TraceFormat } from "./format.ts";

const FRAMES = [
  /^\d+ +(?:\[\w+\] +)*(?:0x[\da-f]+ +)?(?<name>.+?)(?: \+ \d+)?(?: in \w+)? at (?<path>\S+\.swift):(?<line>\d+)/, // Swift
  /^\d+ +\S+\s+0x[\da-f]{4,} +(?<name>.+?)(?: \+ \d+(?= |$)|(?= \([^\s:]+:\d))(?: \((?<path>[^\s:]+):(?<line>\d+)\))?/, // Apple, Crashlytics
  /^#\d+\s+0x[\da-f]+ in (?<name>.+?) at (?<path>\S+):(?<line>\d+)$/, // Xcode
  /^#\d\d pc [\da-f]{8,} +\S+ \((?<name>.+?)\+\d+\)/, // Android
  /^\S+\((?<name>[\w:]+)\+0x[\da-f]+\) ?\[0x/, // glibc
  /^@ +0x[\da-f]{8,} +(?:\d+ +)?(?<name>[A-Za-z_].*)/, // glog, Abseil
  /^(?:\[ *[\d.]+\] +)?(?:RIP: \d+:|(?<stale>\? ))?(?<name>[\w.]+)\+0x[\da-f]+\/0x[\da-f]+(?: (?<path>\S+\.[ch]):(?<line>\d+))?/, // Linux
  /^(?:[\da-f`]+ ){1,8}\w+!(?<name>[^+]+)\+0x[\da-f]+(?: \[(?<path>[^\]@]+) @ (?<line>\d+)\])?/, // WinDbg
  /^[\w.]+\.(?:exe|dll)!(?<name>[^(]+)\(/, // Visual Studio
];

/** The stacks that operating systems and crash handlers print. */
export const native: TraceFormat = {
  name: "native",
  hint: /\+0x|\s0x[\da-f]{4}|\.swift:\d| pc [\da-f]{8}|\.(?:exe|dll)!/,
  heading: /^Thread \d+.*:|^Crashed: |^Call Trace:|^backtrace:/,
  gap: 2,
  frame(text) {
    const place = placeIn(text, ...FRAMES);
    if (!place) return undefined;
    // The kernel marks addresses that merely lie on the stack.
    if ("stale" in place && place.stale) return {};
    return { ...place, name: symbolName(place.name!) };
  },
  judge: ({ heading }) =>
    /^Thread \d/.test(heading) && !/crashed/i.test(heading)
      ? ["bystander", "another thread's stack"]
      : ["cause", "the backtrace"],
};
