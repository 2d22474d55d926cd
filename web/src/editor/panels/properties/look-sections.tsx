import { Blend, Crop, Droplet, Equal, Layers, Scan } from "lucide-react";
import { FIELDS } from "../../../generated/fields";
import { Button } from "../../../ui";
import { focusCanvas } from "../../actions/focus";
import { slotOr } from "../../brief";
import { canCrop, convertible, convertToLayers, toggleCropping, uncropChanges, useIsConverting } from "../../commands";
import { type Row, type RowChanges, useEditor, useRoom } from "../../room";
import { PictureButtons } from "../assets/picture-buttons";
import { titled } from "../controls/color-control";
import { CommitField } from "../controls/commit-field";
import { NumberControl } from "../controls/number-control";
import { ControlRow, Section } from "../controls/section";
import { ChoiceField, ColorFieldControl, NumberField, OptionalSection, SelectField } from "./fields";
import { common, type Subject } from "./subject";

const FITS = [
  { id: "cover", label: "Fill" },
  { id: "contain", label: "Fit" },
  { id: "fill", label: "Stretch" },
];

const radiusOf = ({ shape, radius = 0, w = 1, h = 1 }: Row) =>
  shape === "pill" ? Math.min(w, h) / 2 : shape === "rounded" ? radius : 0;
const rounding = (radius: number): RowChanges => ({ shape: radius > 0 ? "rounded" : "rect", radius });

export function AppearanceSection({ subject }: { subject: Subject }) {
  const cornered = subject.only((row) => row.kind !== "path" && row.shape !== "ellipse" && row.shape !== "circle");
  return (
    <Section title="Appearance">
      <ControlRow>
        <NumberField subject={subject} field="opacity" label="Opacity" handle={<Blend />} suffix="%" />
        <SelectField subject={subject} field="blend" label="Blend mode" />
      </ControlRow>
      {cornered && (
        <ControlRow>
          <NumberControl
            label="Corner radius"
            handle={<Scan />}
            min={0}
            max={FIELDS.radius.max}
            value={common(cornered.rows.map(radiusOf))}
            isReadOnly={subject.isReadOnly}
            onChange={(radius) => cornered.set("corners", rounding(radius))}
            onPreview={(radius) => cornered.preview(radius === null ? null : rounding(radius))}
          />
          <span />
        </ControlRow>
      )}
    </Section>
  );
}

export function PictureSection({ subject }: { subject: Subject }) {
  const places = FIELDS.imgpos.options
    .filter((id) => id !== "center center")
    .map((id) => ({ id, label: titled(id.replace("center", "centre")) }));
  return (
    <Section title="Picture fit">
      <ControlRow>
        <ChoiceField subject={subject} field="fit" label="Fit" options={FITS} />
      </ControlRow>
      <ControlRow>
        <SelectField subject={subject} field="imgpos" label="Picture position" options={places} />
        <PictureButtons
          target={subject.rows.map(({ id }) => id).join()}
          hasPicture
          isDisabled={subject.isReadOnly}
          onChoose={(image) => subject.set("picture", { image, crop: null })}
        />
      </ControlRow>
      <CropButtons subject={subject} />
      <ConvertButton />
    </Section>
  );
}

function CropButtons({ subject }: { subject: Subject }) {
  const { room } = subject;
  const isCropping = useEditor((state) => state.croppingId !== null);
  const cropped = subject.only((row) => row.crop);
  if (subject.isReadOnly) return null;
  const toggle = () => {
    toggleCropping(room);
    focusCanvas();
  };
  return (
    <ControlRow>
      <Button dense icon={Crop} isDisabled={!canCrop(room.state)} onPress={toggle}>
        {isCropping ? "Done" : "Crop"}
      </Button>
      {cropped && (
        <Button dense onPress={() => cropped.set("crop", uncropChanges)}>
          Show all
        </Button>
      )}
    </ControlRow>
  );
}

function ConvertButton() {
  const room = useRoom();
  const canConvert = useEditor((state) => convertible(state) !== undefined);
  const isConverting = useIsConverting();
  if (!canConvert) return null;
  const convert = () => {
    convertToLayers(room);
    focusCanvas();
  };
  return (
    <ControlRow>
      <Button dense icon={Layers} isPending={isConverting} onPress={convert}>
        Convert to layers
      </Button>
    </ControlRow>
  );
}

export function AltSection({ subject }: { subject: Subject }) {
  return (
    <Section title="Alt text">
      <CommitField
        label="Alt text"
        rows={2}
        placeholder={subject.value("alt") === null ? "Mixed" : "What it shows, for those who cannot see it"}
        maxLength={FIELDS.alt.maxLength}
        isReadOnly={subject.isReadOnly}
        value={subject.value("alt") ?? ""}
        onCommit={(alt) => subject.set("alt text", { alt: alt.trim() || null })}
      />
    </Section>
  );
}

export function StrokeSection({ subject }: { subject: Subject }) {
  const paths = subject.only((row) => row.kind === "path");
  const heads = (end: string) => FIELDS.headEnd.options.map((id) => ({ id, label: id === "none" ? `Plain ${end}` : titled(id) }));
  const stroke = slotOr(subject.room.state.brief, "text", "#000000");
  return (
    <OptionalSection
      subject={subject}
      title="Stroke"
      has={(row) => row.stroke}
      add={{ stroke, strokeW: 4 }}
      remove={{ stroke: "", strokeW: 0 }}
    >
      <ColorFieldControl subject={subject} field="stroke" label="Stroke colour" />
      <ControlRow>
        <NumberField subject={subject} field="strokeW" label="Stroke width" handle={<Equal />} />
        <SelectField subject={subject} field="strokeDash" label="Dashes" empty="Solid" />
      </ControlRow>
      {paths && (
        <ControlRow>
          <SelectField subject={paths} field="headStart" label="Start of line" options={heads("start")} />
          <SelectField subject={paths} field="headEnd" label="End of line" options={heads("end")} />
        </ControlRow>
      )}
    </OptionalSection>
  );
}

export function EffectSections({ subject }: { subject: Subject }) {
  const isBoxy = subject.rows.every((row) => row.kind !== "text" && row.kind !== "path" && row.kind !== "image");
  const shadow: RowChanges = {
    shadow: isBoxy ? "box" : "content",
    shadowColor: "#00000033",
    shadowX: 0,
    shadowY: 12,
    shadowBlur: 32,
  };
  return (
    <>
      <OptionalSection
        subject={subject}
        title="Shadow"
        has={(row) => row.shadow && row.shadow !== "none"}
        add={shadow}
        remove={{ shadow: "none" }}
      >
        <ColorFieldControl subject={subject} field="shadowColor" label="Shadow colour" />
        <ControlRow>
          <NumberField subject={subject} field="shadowX" label="Shadow X" handle="X" />
          <NumberField subject={subject} field="shadowY" label="Shadow Y" handle="Y" />
          <NumberField subject={subject} field="shadowBlur" label="Shadow blur" handle={<Droplet />} />
        </ControlRow>
      </OptionalSection>
      <OptionalSection
        subject={subject}
        title="Blur"
        has={(row) => row.blur || row.bgBlur}
        add={{ blur: 8 }}
        remove={{ blur: 0, bgBlur: 0 }}
      >
        <ControlRow>
          <NumberField subject={subject} field="blur" label="Layer blur" handle="Layer" />
          <NumberField subject={subject} field="bgBlur" label="Background blur" handle="Behind" />
        </ControlRow>
      </OptionalSection>
    </>
  );
}
