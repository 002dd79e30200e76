// Reports on three pinned npm packages, each with the place that must change. Both are model-written.

export const COMMANDER = [
  {
    place: "lib/option.js:camelcase",
    report: `Crash when a flag ends in a dash

program.option("--dry-run-") throws:

TypeError: Cannot read properties of undefined (reading 'toUpperCase')
    at /srv/tool/node_modules/commander/lib/option.js:302:26
    at Array.reduce (<anonymous>)
    at camelcase (/srv/tool/node_modules/commander/lib/option.js:301:25)
    at Option.attributeName (/srv/tool/node_modules/commander/lib/option.js:216:12)
    at Command.addOption (/srv/tool/node_modules/commander/lib/command.js:646:25)
    at Object.<anonymous> (/srv/tool/cli.js:4:9)`,
  },
  {
    place: "lib/command.js:Command.parseOptions",
    report: `Negative numbers are taken for options

With \`.option("--offset [n]")\`, running \`tool --offset -5\` ends in "error: unknown option '-5'". An optional value
that is a negative number should be accepted, and so should one in a variadic list.`,
  },
  {
    place: "lib/help.js:Help.wrap",
    report: `Coloured descriptions break too early in the help

When a description holds ANSI colour codes, its lines are about half as long as the terminal is wide. The escape
sequences seem to count towards the column width.`,
  },
  {
    place: "lib/suggestSimilar.js:suggestSimilar",
    report: `No hint for a command typed in capitals

\`tool instal\` says "(Did you mean install?)", but \`tool INSTALL\` says only that the command is unknown.`,
  },
  {
    place: "lib/command.js:Command._parseOptionsEnv",
    report: `DEBUG=false switches the flag on

I gave a boolean flag an environment variable. Setting it to "false" or "0" enables the flag all the same.`,
  },
  {
    place: "lib/command.js:incrementNodeInspectorPort",
    report: `Cannot debug a stand-alone subcommand with --inspect-wait

Node 22 has --inspect-wait. Parent and child then both take port 9229, and the child prints "Starting inspector failed:
address already in use". With --inspect-brk the child gets 9230.`,
  },
  {
    place: "lib/option.js:splitOptionFlags",
    report: `Allow two long flags for one option

\`new Option("--ws, --workspace <name>")\` silently treats the first as the short flag, and a third is dropped.`,
  },
  {
    place: "lib/help.js:Help.formatHelp",
    report: `Let me translate the headings

"Usage:", "Arguments:" and "Commands:" are always English, and our users read French.`,
  },
  {
    place: "lib/command.js:Command._executeSubCommand",
    report: `A child written as .mts is not found

Error: 'pm-install' does not exist
 - if 'install' is not meant to be an executable command, remove description parameter from '.command()' and use '.description()' instead

The file pm-install.mts lies beside pm.mts. It is found when I rename it to pm-install.ts.`,
  },
];

export const MINISEARCH = [
  {
    place: "src/MiniSearch.ts:SPACE_OR_PUNCTUATION",
    report: `Words separated by a tab are indexed as one

Our documents come from TSV. "red\\tshoes" is not found by "shoes", although the default tokenizer should split on any
space or punctuation.`,
  },
  {
    place: "src/MiniSearch.ts:MiniSearch.removeAll",
    report: `dirtCount survives emptying the index

\`\`\`js
index.discard(1)
index.removeAll()
console.log(index.dirtCount) // 1, but there is nothing left to vacuum
\`\`\``,
  },
  {
    place: "src/MiniSearch.ts:MiniSearch.search",
    report: `A stored field called "score" ruins the order of the results

We keep each film's rating in \`score\` and list it in storeFields. The results then come sorted by the rating, and the
relevance is lost.`,
  },
  {
    place: "src/MiniSearch.ts:MiniSearch.replace",
    report: `Updating a document that is not there yet throws

Error: MiniSearch: cannot discard document with ID 42: it is not in the index
    at MiniSearch.discard (/app/node_modules/minisearch/src/MiniSearch.ts:922:13)
    at MiniSearch.replace (/app/node_modules/minisearch/src/MiniSearch.ts:995:10)
    at sync (/app/src/sync.ts:18:11)

replace should simply add it.`,
  },
  {
    place: "src/SearchableMap/fuzzySearch.ts:recurse",
    report: `Count two swapped letters as one typo

"recieve" does not find "receive" at an edit distance of 1. Could a transposition cost one, as in Damerau-Levenshtein?`,
  },
  {
    place: "src/MiniSearch.ts:MiniSearch.add",
    report: `Repeated words do not make a field longer

The length that BM25 normalizes by is the number of unique terms, so a page that repeats one word 500 times counts as
short and always wins. It should be recorded from all tokens when a document is indexed.`,
  },
  {
    place: "src/MiniSearch.ts:MiniSearch.autoSuggest",
    report: `Limit the number of completions

Our drop-down shows five phrases, but for a single letter we get thousands of suggestions and must cut them ourselves.`,
  },
  {
    place: "src/MiniSearch.ts:MiniSearch.performVacuuming",
    report: `batchWait: 0 is ignored

\`vacuum({ batchWait: 0 })\` still sleeps 10 ms after each batch, so cleaning a large index takes minutes.`,
  },
];

export const CAMERA = [
  {
    place: "src/android/ExifHelper.java:ExifHelper.getOrientation",
    report: `App closes after taking a photo

E AndroidRuntime: FATAL EXCEPTION: main
E AndroidRuntime: java.lang.RuntimeException: Failure delivering result ResultInfo{who=null, request=34, result=-1}
E AndroidRuntime: \tat android.app.ActivityThread.deliverResults(ActivityThread.java:5301)
E AndroidRuntime: Caused by: java.lang.NumberFormatException: s == null
E AndroidRuntime: \tat java.lang.Integer.parseInt(Integer.java:577)
E AndroidRuntime: \tat org.apache.cordova.camera.ExifHelper.getOrientation(ExifHelper.java:178)
E AndroidRuntime: \tat org.apache.cordova.camera.CameraLauncher.processResultFromCamera(CameraLauncher.java:510)`,
  },
  {
    place: "src/android/FileHelper.java:FileHelper.getRealPathFromURI",
    report: `Nothing comes back for a picture on the SD card

Choosing one from the phone's own storage works. From the removable card, its path is null.`,
  },
  {
    place: "src/android/FileHelper.java:FileHelper.getMimeTypeForExtension",
    report: `Unknown type for a .GIF on Turkish phones

With the system's language set to Turkish, a file whose extension has a capital I gets no MIME type.`,
  },
  {
    place: "src/ios/CDVCamera.m:CDVCamera.tempFilePath",
    report: `iOS: the second of two quick photos overwrites the first

Both get the same name in the temporary folder, since its time stamp has whole seconds.`,
  },
  {
    place: "src/ios/CDVCamera.m:CDVCamera.createTmpVideo",
    report: `iPhone with a full disk: success, but the video is missing

The copy of the movie fails, the error is ignored, and we get the URL of a file that does not exist.`,
  },
  {
    place: "src/browser/CameraProxy.js:capture",
    report: `encodingType has no effect in the browser

The webcam's snapshot is always a PNG, even with Camera.EncodingType.JPEG.`,
  },
  {
    place: "src/android/CameraLauncher.java:CameraLauncher.onRequestPermissionResult",
    report: `Android: the camera opens although the permission dialog was dismissed

When the request is interrupted, the list of grant results is empty, and that is taken for consent.`,
  },
  {
    place: "src/android/ExifHelper.java:ExifHelper.readExifData",
    report: `Geotag is incomplete after resizing

The compass heading of the geotag is there in the original, and gone from the resized picture.`,
  },
  {
    place: "src/ios/UIImage+CropScaleOrientation.m:UIImage.imageByScalingNotCroppingForSize",
    report: `Thumbnails have a white edge on Retina screens

A thin white line runs along the right of some thumbnails, when the target size does not divide evenly.`,
  },
];

/** A history for that package, oldest first. Some reports share more words with a message than with any code. */
export const CAMERA_COMMITS = [
  ["Fix the geotag being lost in resized pictures", "src/android/ExifHelper.java", "src/android/CameraLauncher.java"],
  ["Fix a null path for pictures on an SD card", "src/android/FileHelper.java"],
  ["Fix blurry thumbnails on Retina screens", "src/ios/UIImage+CropScaleOrientation.m"],
  ["Ask for permission only when it is needed", "src/android/CameraLauncher.java", "plugin.xml"],
  ["Fix the popover's position on an iPad", "src/ios/CDVCamera.m", "www/CameraPopoverOptions.js"],
  ["Switch the webcam off after a snapshot", "src/browser/CameraProxy.js"],
  ["Fix a crash on an iPhone when a video is chosen", "src/ios/CDVCamera.m", "src/ios/CDVCamera.h"],
  ["Deprecate allowEdit", "www/Camera.js", "README.md", "types/index.d.ts"],
  ["Fix a crash when the activity is restored", "src/android/CameraLauncher.java"],
];
