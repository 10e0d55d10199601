/// The HTML page's style sheet: one column on a phone and on paper, and the map beside the cards on a wide screen.
let pageStyle = """
  :root { --page: #f6f5f1; --card: #fff; --ink: #1d2125; --soft: #565d64; --line: #d3d3cc; --accent: #0b57b0;
    --on-accent: #fff; --route: #b93c12; --ground: #f5f2e9; --notice: #fff1c2; --sea: #bcd9ea; --coast: #9dc0d6;
    --border: #c2b3b8; }
  @media screen and (prefers-color-scheme: dark) {
    :root { --page: #14171a; --card: #1f2428; --ink: #e9ebed; --soft: #a9b1b8; --line: #3a4147; --accent: #8ab8f8;
      --on-accent: #10161d; --route: #ff9569; --ground: #262c31; --notice: #463b12; --sea: #0f1c29; --coast: #38566f;
      --border: #565e69; }
  }
  * { box-sizing: border-box; }
  body { margin: 0 auto; max-width: 76rem; padding: 1rem; background: var(--page); color: var(--ink);
    font: 1rem/1.5 system-ui, sans-serif; overflow-wrap: anywhere; }
  h1 { font-size: 1.4rem; line-height: 1.25; margin: 0 0 1rem; }
  a { color: var(--accent); }
  :focus-visible { outline: 3px solid var(--route); outline-offset: 2px; }
  .skip:not(:focus) { position: absolute; clip-path: inset(50%); }
  .notice { background: var(--notice); border-radius: .5rem; padding: .5rem .75rem; }
  .columns { display: grid; grid-template-columns: minmax(0, 1fr); gap: 1rem; align-items: start; }
  .map svg { display: block; width: min(100%, 100vh - 2rem); margin: auto; background: var(--ground);
    border: 1px solid var(--line); border-radius: .75rem; }
  .map text { fill: var(--ink); font-size: 12px; text-anchor: middle; }
  .guide { fill: none; stroke: var(--soft); stroke-width: 1; }
  .edge { stroke-dasharray: 4 4; }
  .route { fill: none; stroke: var(--route); stroke-width: 3; stroke-linecap: round; stroke-linejoin: round; }
  .origin { fill: var(--route); }
  .sea { fill: var(--sea); }
  .land { fill: var(--ground); fill-rule: evenodd; stroke: var(--coast); stroke-linejoin: round; paint-order: stroke; }
  .rivers { fill: none; stroke: var(--coast); stroke-width: .6; }
  .borders { fill: none; stroke: var(--border); stroke-width: .8; }
  .map .source { fill: var(--soft); font-size: 8px; text-anchor: end; }
  .spot { fill: var(--accent); stroke: var(--card); stroke-width: 1; }
  .halo { fill: none; }
  .pin { scroll-margin: 40vh; }
  .head text { fill: var(--on-accent); font-size: 10px; font-weight: 700; }
  .map a:hover .spot, .pin:focus .spot, .pin:target .spot { fill: var(--route); }
  .pin:focus .halo, .pin:target .halo { stroke: var(--route); stroke-width: 3; }
  .cards { display: grid; gap: .75rem; list-style: none; margin: 0; padding: 0; }
  .card { background: var(--card); border: 1px solid var(--line); border-radius: .75rem; padding: .9rem 1rem .4rem;
    scroll-margin: 1rem; display: flow-root; }
  .card:target { border-color: var(--route); box-shadow: 0 0 0 2px var(--route); }
  .card h2, .card h3 { font-size: 1.1rem; line-height: 1.4; margin: 0; }
  .card p { margin: .35rem 0; }
  .number { background: var(--accent); color: var(--on-accent); border-radius: 1rem; display: inline-block;
    font-size: .85rem; min-width: 1.6rem; line-height: 1.6rem; padding: 0 .3rem; text-align: center; }
  .facts, figcaption, footer { color: var(--soft); font-size: .875rem; }
  .description { font-style: italic; }
  .links { display: flex; flex-wrap: wrap; column-gap: 1rem; clear: both; font-size: .9rem; }
  .links a { padding: .4rem 0; }
  figure { float: right; width: min(34%, 10rem); margin: 0 0 .4rem .8rem; }
  figure img { display: block; width: 100%; max-height: 10rem; object-fit: cover; border-radius: .4rem; }
  figcaption { font-size: .7rem; line-height: 1.3; margin-top: .2rem; }
  figcaption a { color: inherit; }
  @media screen and (min-width: 52rem) {
    .columns { grid-template-columns: repeat(2, minmax(0, 1fr)); }
    .map { position: sticky; top: 1rem; }
  }
  @media print {
    body { background: none; font-size: 10pt; padding: 0; print-color-adjust: exact; }
    .columns, .cards { display: block; }
    .map svg { width: 13cm; margin: 0 auto 1rem; }
    .card { break-inside: avoid; margin-bottom: .4rem; }
    .skip, .links a:not(:first-child) { display: none; }
    .links a::after { content: ": " attr(href); }
    figure { width: 2.6cm; }
  }
  """
