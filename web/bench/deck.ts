import type { Row } from "../src/generated/fields";

const LAYERS_PER_SLIDE = 50;
const COLORS = ["#f4795b", "#f6c453", "#8fd3bd", "#c9c6f5"];

/** Slides in a grid, each with a title and 24 labelled cards. */
export function deck(layerCount: number): Row[] {
  const slideCount = layerCount / LAYERS_PER_SLIDE;
  const columns = Math.ceil(Math.sqrt(slideCount));
  return Array.from({ length: slideCount }, (_, order): Row[] => {
    const [frame, left, top] = [`slide-${order}`, (order % columns) * 2040, Math.floor(order / columns) * 1240];
    const words = { kind: "text", frame, align: "left", fg: "#191830" } as const;
    const cards = Array.from({ length: 24 }, (_, index): Row[] => {
      const box = { x: left + 100 + (index % 6) * 290, y: top + 260 + Math.floor(index / 6) * 190, w: 270, h: 170 };
      return [
        {
          id: `${frame}-card-${index}`,
          kind: "box",
          frame,
          ...box,
          shape: "rounded",
          radius: 16,
          bg: COLORS[index % COLORS.length],
        },
        {
          id: `${frame}-label-${index}`,
          ...words,
          ...box,
          h: 100,
          pad: 16,
          fontSize: 28,
          text: `Card ${index + 1} of slide ${order + 1}`,
        },
      ];
    });
    return [
      { id: frame, kind: "frame", name: `Slide ${order + 1}`, x: left, y: top, w: 1920, h: 1080, order, bg: "#ffffff" },
      {
        id: `${frame}-title`,
        ...words,
        x: left + 100,
        y: top + 80,
        w: 1700,
        h: 120,
        fontSize: 80,
        text: `Topic number ${order + 1}`,
      },
      ...cards.flat(),
    ];
  }).flat();
}
