// Draws costs.svg from the first table of ../research/accuracy.md.
import { readFileSync, writeFileSync } from "node:fs";

const page = readFileSync(new URL("../research/accuracy.md", import.meta.url), "utf8");
const [header, , ...rows] = /(?:^\|.*\n)+/m
  .exec(page)[0]
  .trim()
  .split("\n")
  .map((line) => line.split("|").map((cell) => cell.replace(/[*`]/g, "").trim()));
const systems = rows
  .map((row) => ({
    name: row[1].replace("Published: ", ""),
    isOurs: !row[1].startsWith("Published"),
    accuracy: Number.parseFloat(row[header.indexOf("Function Acc@10")]),
    dollars: Number.parseFloat(row[header.indexOf("$ an issue")]),
  }))
  .filter(({ name, accuracy }) => accuracy >= 50 && !name.includes("--"));

// Systems that pay for no language model stand left of the logarithmic axis.
const x = (dollars) => (dollars > 0 ? 380 + 150 * Math.log10(dollars / 0.01) : 170);
const y = (accuracy) => 380 - 9 * (accuracy - 50);
const text = (left, top, words, more = "") =>
  `<text x="${left.toFixed(0)}" y="${top.toFixed(0)}" ${more}>${words}</text>`;

const grid = [50, 60, 70, 80, 90].map(
  (level) => `<path d="M60 ${y(level)}H800" stroke="#ddd"/>${text(34, y(level) + 4, level)}`,
);
const ticks = [0, 0.01, 0.1, 1].map((dollars) => text(x(dollars), 400, `$${dollars}`, 'text-anchor="middle"'));
const points = systems.map(({ name, isOurs, accuracy, dollars }) => {
  const colour = `fill="${isOurs ? "#c2410c" : "#334155"}"`;
  // Ours and the cheapest paid systems have room on their left, and a neighbour on their right.
  const [gap, anchor] = isOurs || (dollars > 0 && dollars < 0.1) ? [-9, "end"] : [9, "start"];
  const label = text(
    x(dollars) + gap,
    y(accuracy) + 4,
    isOurs ? `wherefix ${name}` : name,
    `${colour} text-anchor="${anchor}"`,
  );
  return `<circle cx="${x(dollars).toFixed(0)}" cy="${y(accuracy).toFixed(0)}" r="4.5" ${colour}/>${label}`;
});
const svg = [
  '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 820 435" font-family="sans-serif" font-size="12">',
  "<title>Accuracy against cost on SWE-bench Lite</title>",
  '<rect width="820" height="435" fill="#fff"/>',
  ...grid,
  ...ticks,
  ...points,
  text(430, 424, "Paid for a language model, per issue", 'text-anchor="middle"'),
  text(-200, 18, "Function Acc@10, %", 'transform="rotate(-90)" text-anchor="middle"'),
  "</svg>\n",
];
writeFileSync(new URL("costs.svg", import.meta.url), svg.join("\n"));
