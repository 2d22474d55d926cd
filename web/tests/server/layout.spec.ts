import { expect, test } from "../fixture";

type Fields = Record<string, string | number | boolean>;
type Tree = { fields: Fields & { id: string }; css: Record<string, string>; children: Tree[] };

const TREES = Number(process.env.EASEL_SEEDS ?? 300);
const ALIGNMENTS = ["start", "center", "end", "stretch"];
const DISTRIBUTIONS = [...ALIGNMENTS, "space-between", "space-around", "space-evenly"];
const SIDES = ["Top", "Right", "Bottom", "Left"];

test("random flex and grid trees lie where Chromium puts them, within a pixel", async ({ page, owner }) => {
  const trees = Array.from({ length: TREES }, (_, seed) => randomTree(seeded(seed), `t${seed}`, 0));
  const id = await owner.createDocument({ boxes: trees.flatMap(rowsOf) });
  const { inputs } = await owner.api<{ inputs: { boxes: Fields[] } }>("GET", `/api/v1/sessions/${id}`);
  const inChromium = await page.evaluate(layOut, trees);

  const compared = inputs.boxes.filter(({ id }) => String(id) in inChromium);
  const differing = compared.flatMap(({ id, x = 0, y = 0, w, h }) => {
    const [ours, theirs = []] = [[x, y, w, h].map(Number), inChromium[String(id)]];
    const isOff = ours.some((length, index) => !(Math.abs(length - (theirs[index] ?? Number.NaN)) <= 1));
    return isOff ? [`${id}: ${ours} against ${theirs}`] : [];
  });
  expect(compared.length).toBeGreaterThan(2 * TREES);
  expect(differing).toEqual([]);
});

function layOut(trees: Tree[]) {
  const build = ({ fields, css, children }: Tree): HTMLElement => {
    const element = Object.assign(document.createElement("div"), { id: fields.id });
    Object.assign(element.style, css);
    element.append(...children.map(build));
    return element;
  };
  const isOverfull = (grid: HTMLElement) => {
    const probe = grid.cloneNode(true) as HTMLElement;
    probe.style.cssText += "position: absolute; width: max-content; height: auto; max-width: none";
    document.body.append(probe);
    const isLarger = probe.offsetWidth > grid.offsetWidth || probe.offsetHeight > grid.offsetHeight;
    probe.remove();
    return isLarger || grid.offsetHeight > (grid.closest("body > div")?.clientHeight ?? 0);
  };
  document.body.append(...trees.map(build));
  // How a grid shares out space that it does not have differs, and Easel warns of it.
  for (const grid of [...document.querySelectorAll("div")].filter(({ style }) => style.display === "grid")) {
    if (isOverfull(grid)) grid.closest("body > div")?.setAttribute("data-overfull", "");
  }
  const boxes = [...document.querySelectorAll("body > div:not([data-overfull]), body > div:not([data-overfull]) div")].map(
    (element) => {
      const { x, y, width, height } = element.getBoundingClientRect();
      return [element.id, [x, y, width, height]] as const;
    },
  );
  return Object.fromEntries(boxes);
}

const rowsOf = ({ fields, children }: Tree): Fields[] => [fields, ...children.flatMap(rowsOf)];

function seeded(seed: number) {
  let state = seed * 7919 + 1;
  const below = (count: number) => {
    state = (state * 48271) % 2147483647;
    return Math.floor((state / 7) % count);
  };
  return { below, oneOf: <T>(options: T[]) => options[below(options.length)] as T };
}

/**
 * A layer's fields, and the CSS that docs/layout.md says they mean. It leaves out what that page lists as differing from a browser:
 * sizes that depend on each other, and spans past a grid's last column.
 */
function randomTree(random: ReturnType<typeof seeded>, id: string, depth: number, owner?: Fields): Tree {
  const { below, oneOf } = random;
  const isContainer = depth === 0 || (depth < 3 && below(3) === 0);
  const fields: Tree["fields"] = {
    id,
    w: isContainer ? (1200 + below(600)) >> depth : 20 + below(80),
    h: isContainer ? (1200 + below(400)) >> depth : 20 + below(60),
  };
  const css: Tree["css"] = { boxSizing: "border-box", flex: "none", minWidth: "0", minHeight: "0" };
  const set = (field: string, property: string, value: string | number) => {
    fields[field] = value;
    css[property] = typeof value === "number" ? `${value}px` : value.replace(/^(start|end)$/, "flex-$1");
  };
  if (isContainer) {
    set("layout", "display", oneOf(["flex", "flex", "grid"]));
    set("layoutDirection", "flexDirection", oneOf(["row", "column", "row-reverse", "column-reverse"]));
    set("layoutGapX", "columnGap", below(24));
    set("layoutGapY", "rowGap", below(24));
    for (const side of SIDES) set(`layoutPad${side}`, `padding${side}`, below(10));
    set("layoutAlign", "alignItems", oneOf(ALIGNMENTS));
    set("layoutJustifyItems", "justifyItems", oneOf(ALIGNMENTS));
    set(
      "layoutJustify",
      "justifyContent",
      oneOf(String(fields.layoutDirection).endsWith("reverse") ? ALIGNMENTS : DISTRIBUTIONS),
    );
    set("layoutAlignContent", "alignContent", oneOf(DISTRIBUTIONS));
    const tracks = () =>
      Array.from({ length: 2 + below(2) }, () => oneOf(["1fr", "2fr", "auto", "90px", "25%", "minmax(40px, 1fr)"])).join(" ");
    set("gridColumns", "gridTemplateColumns", tracks());
    if (below(2)) set("gridRows", "gridTemplateRows", tracks());
    fields.layoutWrap = below(4) === 0;
    css.flexWrap = fields.layoutWrap ? "wrap" : "nowrap";
  }
  if (owner) {
    fields.layoutOwner = owner.id ?? "";
    if (below(4) === 0) set("layoutSelf", "alignSelf", oneOf(ALIGNMENTS));
    if (below(4) === 0) set("layoutJustifySelf", "justifySelf", oneOf(ALIGNMENTS));
    if (below(4) === 0) for (const side of SIDES) set(`layoutMargin${side}`, `margin${side}`, below(12));
    if (below(8) === 0) set("layoutMaxW", "maxWidth", 60 + below(100));
    if (below(8) === 0) set("layoutMinH", "minHeight", 20 + below(100));
    if (below(6) === 0) fields.layoutColumnSpan = 2;
    else if (id.endsWith("-1") && below(3) === 0) fields.layoutRow = 1 + below(2);
    fields.layoutOrder = below(8) === 0 ? 1 : 0;
    css.order = String(fields.layoutOrder);
    Object.assign(css, { gridColumn: `span ${fields.layoutColumnSpan ?? 1}`, gridRow: String(fields.layoutRow ?? "auto") });
  } else {
    Object.assign(css, { position: "absolute", left: "0", top: "0" });
  }
  for (const [size, sizing, property] of [
    ["w", "layoutW", "width"],
    ["h", "layoutH", "height"],
  ] as const) {
    const canHug = isContainer && !(size === "w" && (fields.layout === "grid" || fields.layoutWrap));
    const canFill = owner !== undefined && (!isContainer || (owner[sizing] === "fixed" && !owner.layoutWrap));
    fields[sizing] = oneOf(["fixed", ...(canHug ? ["hug"] : []), ...(canFill ? ["fill"] : [])]);
    css[property] = fields[sizing] === "fixed" ? `${fields[size]}px` : owner || size === "h" ? "auto" : "max-content";
    if (fields[sizing] !== "fill" || !owner) continue;
    const isAlong = String(owner.layoutDirection).startsWith(size === "w" ? "row" : "column");
    if (owner.layout === "grid") css[size === "w" ? "justifySelf" : "alignSelf"] = "stretch";
    else if (isAlong) css.flex = owner[sizing] === "hug" ? "1 1 auto" : "1 1 0px";
    else css.alignSelf = "stretch";
  }
  for (const [sizing, tracks] of [
    ["layoutW", "gridTemplateColumns"],
    ["layoutH", "gridTemplateRows"],
  ] as const) {
    if (fields[sizing] === "hug" && css[tracks]) css[tracks] = css[tracks].replaceAll("25%", "auto");
  }
  const children = Array.from({ length: isContainer ? 2 + below(4) : 0 }, (_, index) =>
    randomTree(random, `${id}-${index}`, depth + 1, fields),
  );
  return { fields, css, children };
}
