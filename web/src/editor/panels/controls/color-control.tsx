import { type CSSProperties, useEffect, useState } from "react";
import { Button, type Color, ColorArea, ColorSlider, ColorThumb, parseColor, SliderTrack } from "react-aria-components";
import { DialogTrigger, Popover, Tooltip } from "../../../ui";
import { type BrandColor, brandColorOf, brandColors, cssColor, swatches } from "../../brief";
import { useEditor, useRoom } from "../../room";
import { CommitField } from "./commit-field";
import styles from "./controls.module.css";

const CHECKERS = "repeating-conic-gradient(#d4d4d8 0 25%, #ffffff 0 50%) 0 0 / 8px 8px";

interface ColorControlProps {
  label: string;
  /** A colour or a `{token}`; null when the selected layers differ. */
  value: string | null;
  /** What no colour means. */
  empty?: string;
  isReadOnly?: boolean;
  /** For places that cannot hold a token: a brand colour is given as its value. */
  isLiteral?: boolean;
  onChange(value: string): void;
  /** Follows a drag in the picker, which ends with one `onChange`. */
  onPreview?(value: string): void;
}

export const titled = (name: string): string => name.charAt(0).toUpperCase() + name.slice(1).replaceAll("-", " ");

const hexOf = (color: Color) => color.toString(color.getChannelValue("alpha") < 1 ? "hexa" : "hex").toLowerCase();
const paint = (color: string) => ({ "--color": color }) as CSSProperties;

/** Any CSS colour as the picker's own. A canvas reads names, `oklch()` and the rest by painting a pixel. */
function pickable(css: string): Color {
  const context = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
  if (!context || /^#([0-9a-f]{2}){3,4}$/i.test(css)) return parseColor(context ? css : "#000000").toFormat("hsb");
  context.fillStyle = css;
  context.fillRect(0, 0, 1, 1);
  const bytes = Array.from(context.getImageData(0, 0, 1, 1).data, (byte) => byte.toString(16).padStart(2, "0"));
  return parseColor(`#${bytes.join("")}`).toFormat("hsb");
}

/** A swatch that opens a picker, and a field that takes hex, any CSS colour, or the name of a brand colour. */
export function ColorControl({ label, value, empty = "None", isReadOnly, isLiteral, onChange, onPreview }: ColorControlProps) {
  const room = useRoom();
  const brief = useEditor((state) => state.brief);
  const brand = brandColors(brief);
  const linked = brandColorOf(brief, value ?? "");
  const css = cssColor(brief, value ?? "");
  const chooseBrand = (color: BrandColor) => onChange(isLiteral ? color.value : `{${color.path}}`);

  function type(typed: string) {
    const text = typed.trim();
    const named = brand.find(({ name }) => titled(name).toLowerCase() === text.toLowerCase());
    const color = /^[0-9a-f]+$/i.test(text) ? `#${text}` : text;
    if (named) chooseBrand(named);
    else if (CSS.supports("color", color)) onChange(hexOf(pickable(color)));
    else room.notify(`“${text}” is not a colour. Try a hex value such as 2B2A72, or the name of a brand colour.`);
  }

  return (
    <div className={styles.color}>
      <DialogTrigger>
        <Button
          aria-label={`Pick ${label.toLowerCase()}`}
          isDisabled={isReadOnly}
          className={styles.swatch}
          style={css ? paint(css) : undefined}
        />
        <Popover label={label} placement="left top" offset={28} className={styles.picker}>
          <Picker css={css || "#000000"} onChange={onChange} onPreview={onPreview} />
          <h2>Brand colours</h2>
          <div className={styles.swatches}>
            {swatches(brief).map((color) => (
              <Tooltip key={color.path} label={titled(color.name)}>
                <Button
                  aria-label={titled(color.name)}
                  aria-current={color === linked || undefined}
                  className={styles.swatch}
                  style={paint(color.value)}
                  onPress={() => chooseBrand(color)}
                />
              </Tooltip>
            ))}
          </div>
        </Popover>
      </DialogTrigger>
      <CommitField
        label={label}
        isReadOnly={isReadOnly}
        placeholder={value === null ? "Mixed" : empty}
        value={linked ? titled(linked.name) : (value ?? "").replace(/^#\w+$/, (hex) => hex.slice(1).toUpperCase())}
        onCommit={type}
      />
    </div>
  );
}

function Picker({ css, onChange, onPreview }: { css: string } & Pick<ColorControlProps, "onChange" | "onPreview">) {
  const [color, setColor] = useState(() => pickable(css));
  // A grey has no hue of its own, so the picker keeps its colour while that still gives the same value.
  useEffect(() => setColor((own) => (hexOf(own) === css ? own : pickable(css))), [css]);
  const shared = {
    value: color,
    onChange(next: Color) {
      setColor(next);
      onPreview?.(hexOf(next));
    },
    onChangeEnd: (next: Color) => onChange(hexOf(next)),
  };
  return (
    <>
      <ColorArea {...shared} colorSpace="hsb" xChannel="saturation" yChannel="brightness" className={styles.area}>
        <ColorThumb className={styles.thumb} />
      </ColorArea>
      {(["hue", "alpha"] as const).map((channel) => (
        <ColorSlider key={channel} {...shared} colorSpace="hsb" channel={channel}>
          <SliderTrack
            className={styles.track}
            style={({ defaultStyle }) => ({ background: `${defaultStyle.background}, ${CHECKERS}` })}
          >
            <ColorThumb className={styles.thumb} />
          </SliderTrack>
        </ColorSlider>
      ))}
    </>
  );
}
