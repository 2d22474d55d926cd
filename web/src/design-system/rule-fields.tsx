/** The fields for the parameters of each kind of house rule. */

import { useState } from "react";
import { CheckboxGroup, FieldError, Label } from "react-aria-components";
import { splitList } from "../page/form";
import { Checkbox, capitalized, NumberField, type Option, Select, TextField } from "../ui";
import type { Editing } from "./design-system";
import styles from "./rule-fields.module.css";
import { ALIGNMENTS, listOf, type RuleParameters, TARGETS } from "./rule-kinds";
import { WEIGHTS } from "./typefaces";

const SLIDE_WIDTH = 1920;

interface FieldsProps {
  editing: Editing;
  parameters: RuleParameters;
  onChange: (parameters: RuleParameters) => void;
}

export function RuleFields({ kind, ...props }: FieldsProps & { kind: string }) {
  const { parameters, onChange } = props;
  const set = (change: RuleParameters) => onChange({ ...parameters, ...change });
  switch (kind) {
    case "color-palette":
      return <MoreColors {...props} />;
    case "text-font":
      return (
        <>
          <Target {...props} />
          <Fonts {...props} />
        </>
      );
    case "text-weight":
      return (
        <>
          <Target {...props} />
          <Choices
            label="Weights"
            options={WEIGHTS}
            value={parameters.weights}
            onChange={(weights) => set({ weights })}
            isRequired
          />
        </>
      );
    case "text-size":
      return (
        <>
          <Length label="Smallest size" parameter="min" {...props} />
          <Exceptions {...props} />
        </>
      );
    case "text-align":
      return (
        <>
          <Select
            label="All text is"
            options={ALIGNMENTS}
            value={parameters.align ?? null}
            onChange={(align) => set({ align })}
          />
          <Exceptions {...props} />
        </>
      );
    case "safe-margin":
      return (
        <>
          <Length label="Margin" parameter="margin" {...props} />
          <Exceptions {...props} />
        </>
      );
    case "required-layer":
      return <RequiredLayer {...props} />;
    default:
      return null;
  }
}

const named = (id: string) => ({ id, label: capitalized(id) });

interface ChoicesProps {
  label: string;
  options: Option<string>[];
  value: unknown;
  onChange: (value: string[]) => void;
  isRequired?: boolean;
}

/** Also offers what the rule came with, which a program may have written. */
function Choices({ label, options, value, onChange, isRequired }: ChoicesProps) {
  const [offered] = useState(() => [
    ...options,
    ...listOf(value)
      .filter((id) => !options.some((option) => option.id === id))
      .map(named),
  ]);
  return (
    <CheckboxGroup
      className={styles.choices}
      value={listOf(value)}
      onChange={(chosen) => onChange(offered.map(({ id }) => id).filter((id) => chosen.includes(id)))}
      validate={(chosen) => (isRequired && chosen.length === 0 ? "Choose at least one." : null)}
    >
      <Label className={styles.label}>{label}</Label>
      <div className={styles.options}>
        {offered.map(({ id, label }) => (
          <Checkbox key={id} value={id}>
            {label}
          </Checkbox>
        ))}
      </div>
      <FieldError className={styles.error} />
    </CheckboxGroup>
  );
}

function Target({ editing, parameters, onChange }: FieldsProps) {
  const { target = "all" } = parameters;
  const styleIds = Object.keys(editing.brief.type.styles).filter((style) => !TARGETS.some(({ id }) => id === style));
  const options = [...TARGETS, ...styleIds.map((id) => ({ id, label: `The ${id} style` }))];
  return (
    <Select
      label="Applies to"
      options={options}
      placeholder={target}
      value={target}
      onChange={(target) => onChange({ ...parameters, target })}
    />
  );
}

function Fonts({ editing, parameters, onChange }: FieldsProps) {
  const { families } = editing.brief.type;
  const chosen = listOf(parameters.fonts).filter((font) => families.includes(font));
  const [others, setOthers] = useState(
    listOf(parameters.fonts)
      .filter((font) => !families.includes(font))
      .join(", "),
  );
  const set = (chosen: string[], others: string) =>
    onChange({ ...parameters, fonts: [...new Set([...chosen, ...splitList(others)])] });
  return (
    <>
      <Choices
        label="Fonts"
        options={families.map(named)}
        value={chosen}
        onChange={(chosen) => set(chosen, others)}
        isRequired={!others.trim()}
      />
      <TextField
        label="Other families"
        placeholder="Arial, Georgia"
        value={others}
        onChange={(others) => {
          setOthers(others);
          set(chosen, others);
        }}
      />
    </>
  );
}

function Exceptions({ editing, parameters, onChange }: FieldsProps) {
  return (
    <Choices
      label="Except"
      options={[...Object.keys(editing.brief.type.styles), "table", "chart"].map(named)}
      value={parameters.exemptRoles}
      onChange={(exemptRoles) => onChange({ ...parameters, exemptRoles })}
    />
  );
}

function Length({
  label,
  parameter,
  editing,
  parameters,
  onChange,
}: FieldsProps & { label: string; parameter: "min" | "margin" }) {
  const { referenceWidth } = editing.source;
  const value = Number(parameters[parameter]);
  const onSlide = Math.round((value * SLIDE_WIDTH) / referenceWidth);
  const example = referenceWidth === SLIDE_WIDTH ? "" : ` That is ${onSlide} on a slide ${SLIDE_WIDTH} wide.`;
  return (
    <NumberField
      label={label}
      description={`In pixels, on an artboard ${referenceWidth} wide.${example}`}
      value={value}
      minValue={1}
      maxValue={1000}
      onChange={(pixels) => !Number.isNaN(pixels) && onChange({ ...parameters, [parameter]: pixels })}
    />
  );
}

function MoreColors({ parameters, onChange }: FieldsProps) {
  const [text, setText] = useState(listOf(parameters.allow).join(", "));
  // A comma inside rgb() separates no colours.
  const colorsIn = (text: string) =>
    text
      .split(/,(?![^(]*\))/)
      .map((color) => color.trim())
      .filter(Boolean);
  return (
    <TextField
      label="Also allow"
      placeholder="#ffffff, #000000"
      description="Colours that have no token. Pictures, shadows and opacity are not checked."
      value={text}
      validate={(text) => {
        const wrong = colorsIn(text).find((color) => !CSS.supports("color", color));
        return wrong && `“${wrong}” is not a colour.`;
      }}
      onChange={(text) => {
        setText(text);
        onChange({ allow: colorsIn(text) });
      }}
    />
  );
}

function RequiredLayer({ editing, parameters, onChange }: FieldsProps) {
  const assets = editing.brief.assets.map(({ id, name }) => ({ id, label: name }));
  const ways = [
    {
      id: "assets",
      label: "A brand asset",
      description: assets.length > 0 ? "On the artboard, or on its master" : "Mark one first, under Brand assets",
      isDisabled: assets.length === 0,
    },
    { id: "name", label: "A layer with a name", description: "On the artboard, or on its master" },
    { id: "role", label: "A layer with a role", description: "On the artboard itself" },
  ] as const;
  const way = ways.find(({ id }) => id in parameters)?.id ?? "name";
  const word = parameters.name ?? parameters.role ?? "";
  return (
    <>
      <Select
        label="Every artboard shows"
        options={ways}
        value={way}
        onChange={(way) => onChange(way === "assets" ? { assets: [] } : { [way]: word })}
      />
      {way === "assets" ? (
        <Choices
          label="Any of these"
          options={assets}
          value={listOf(parameters.assets).filter((id) => assets.some((asset) => asset.id === id))}
          onChange={(assets) => onChange({ assets })}
          isRequired
        />
      ) : (
        <TextField
          label={`Layer ${way}`}
          value={word}
          onChange={(word) => onChange({ [way]: word })}
          validate={(word) => (word.trim() ? null : `Type the layer’s ${way}.`)}
        />
      )}
    </>
  );
}
