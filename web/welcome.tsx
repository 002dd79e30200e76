const KEYS = [
  ["Ctrl Enter", "Rank the report"],
  ["Esc", "From the report to the ranking"],
  ["↑ ↓", "Move through the ranking"],
  ["← →", "Switch between its lists"],
  ["Tab", "Step through the reasons"],
  ["/", "Back to the report"],
] as const;

export function Welcome() {
  return (
    <section class="panel welcome">
      <h2>Where does the fix go?</h2>
      <p>
        Paste a bug report, its URL on GitHub, a traceback or a failing log. You get the places most likely to need the
        change, down to the line, each with its reasons. Under “Since”, name the last version that worked to get the
        suspect commits too.
      </p>
      <dl>
        {KEYS.map(([keys, effect]) => (
          <div key={keys}>
            <dt>
              {keys.split(" ").map((key) => (
                <kbd key={key}>{key}</kbd>
              ))}
            </dt>
            <dd>{effect}</dd>
          </div>
        ))}
      </dl>
    </section>
  );
}
