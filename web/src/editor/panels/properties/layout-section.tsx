import {
  AlignCenterHorizontal,
  AlignCenterVertical,
  AlignEndHorizontal,
  AlignEndVertical,
  AlignHorizontalSpaceBetween,
  AlignStartHorizontal,
  AlignStartVertical,
  AlignVerticalSpaceBetween,
  FlipHorizontal2,
  FlipVertical2,
  RotateCw,
} from "lucide-react";
import { Toolbar } from "react-aria-components";
import { Select } from "../../../ui";
import { ActionButton } from "../../actions/menus";
import { shownBox } from "../../canvas/hit-test";
import { ARTBOARD_PRESETS, describe, frameOf, kindName, moveBy, presetSize, rotatePatches, sizePatches } from "../../commands";
import { type Box, centreOf, dpiOf, tidy, wrapAngle } from "../../geometry";
import { boxOf, type Edit, isArtboard, useRoom } from "../../room";
import { NumberControl, type NumberControlProps } from "../controls/number-control";
import { ControlRow, Section } from "../controls/section";
import { FlagField } from "./fields";
import styles from "./properties.module.css";
import { SizingControls } from "./sizing";
import { common, type Subject } from "./subject";
import { usePaced } from "./use-paced";

const MAX_PIXELS = 1e6;

/** Position, size and rotation. Positions count from the layer's artboard, though rows hold them for the whole canvas. */
export function LayoutSection({ subject }: { subject: Subject }) {
  const { room, rows, isReadOnly } = subject;
  const { layers } = room.state;
  const ids = rows.map(({ id }) => id);
  const [only] = rows.length === 1 ? rows : [];
  const artboards = rows.every(isArtboard) ? subject : undefined;

  const originOf = (id: string) => {
    const artboard = isArtboard(layers.get(id)) ? undefined : layers.artboardOf(id);
    return artboard ? boxOf(artboard) : { x: 0, y: 0 };
  };
  const editing = (
    verb: string,
    editFor: (value: number) => Edit,
  ): Pick<NumberControlProps, "onChange" | "onPreview" | "isReadOnly"> => ({
    isReadOnly,
    onChange: (value) => room.edit(`${verb} ${describe(layers, ids)}`, editFor(value)),
    onPreview: (value) => (value === null ? room.cancelDraft() : room.draft(editFor(value))),
  });
  const position = (axis: "x" | "y") => {
    const moveTo = (value: number) =>
      ids.map((id) => moveBy(id, { [axis]: value + originOf(id)[axis] - (frameOf(layers, id)?.[axis] ?? 0) }));
    const name = axis.toUpperCase();
    return (
      <BoxControl
        label={name}
        handle={name}
        min={-MAX_PIXELS}
        max={MAX_PIXELS}
        ids={ids}
        read={(box, id) => box[axis] - originOf(id)[axis]}
        {...editing("Move", (value) => ({ layerOperations: moveTo(value) }))}
        isReadOnly={isReadOnly || ids.some((id) => layers.isInFlow(id))}
      />
    );
  };
  const length = (side: "w" | "h", label: string) => (
    <BoxControl
      label={label}
      handle={side.toUpperCase()}
      min={1}
      max={MAX_PIXELS}
      ids={ids}
      read={(box) => box[side]}
      {...editing("Resize", (value) => ({ layerPatches: sizePatches(layers, ids, () => ({ [side]: value })) }))}
    />
  );
  const turnTo = (degrees: number) =>
    ids.flatMap((id) => {
      const frame = frameOf(layers, id);
      return frame ? rotatePatches(layers, [id], centreOf(frame), wrapAngle(degrees) - frame.rot) : [];
    });

  return (
    <Section title={only ? kindName(only) : `${rows.length} layers`}>
      {!isReadOnly && !(only && artboards) && <AlignButtons />}
      {artboards && <PresetSelect subject={artboards} />}
      <ControlRow>
        {position("x")}
        {position("y")}
      </ControlRow>
      <ControlRow>
        {length("w", "Width")}
        {length("h", "Height")}
      </ControlRow>
      <SizingControls subject={subject} />
      {artboards ? (
        <FlagField subject={artboards} field="clipChildren" label="Clip contents" what="clipping" />
      ) : (
        <ControlRow>
          <BoxControl
            label="Rotation"
            handle={<RotateCw />}
            suffix="°"
            ids={ids}
            read={(box) => box.rot}
            {...editing("Rotate", (value) => ({ layerPatches: turnTo(value) }))}
          />
          <div>
            <ActionButton dense action="flipHorizontal" icon={FlipVertical2} />
            <ActionButton dense action="flipVertical" icon={FlipHorizontal2} />
          </div>
        </ControlRow>
      )}
    </Section>
  );
}

interface BoxControlProps extends Omit<NumberControlProps, "value"> {
  ids: readonly string[];
  read(box: Box, id: string): number;
}

/** Follows a drag by itself, so that the rest of the panel is not rendered for each frame. */
function BoxControl({ ids, read, ...control }: BoxControlProps) {
  const room = useRoom();
  const value = usePaced(() =>
    common(
      ids.flatMap((id) => {
        const box = shownBox(room, id);
        return box ? tidy(read(box, id)) : [];
      }),
    ),
  );
  return <NumberControl {...control} value={value} />;
}

function AlignButtons() {
  return (
    <Toolbar aria-label="Align" className={styles.align}>
      <ActionButton dense action="alignLeft" icon={AlignStartVertical} />
      <ActionButton dense action="alignCenter" icon={AlignCenterVertical} />
      <ActionButton dense action="alignRight" icon={AlignEndVertical} />
      <ActionButton dense action="alignTop" icon={AlignStartHorizontal} />
      <ActionButton dense action="alignMiddle" icon={AlignCenterHorizontal} />
      <ActionButton dense action="alignBottom" icon={AlignEndHorizontal} />
      <ActionButton dense action="spreadAcross" icon={AlignHorizontalSpaceBetween} />
      <ActionButton dense action="spreadDown" icon={AlignVerticalSpaceBetween} />
    </Toolbar>
  );
}

function PresetSelect({ subject }: { subject: Subject }) {
  const current = ARTBOARD_PRESETS.find(({ w, h, dpi }) =>
    subject.rows.every((row) => row.w === w && row.h === h && dpiOf(row) === dpiOf({ dpi })),
  );
  const choose = (chosen: string) => {
    const preset = ARTBOARD_PRESETS.find(({ name }) => name === chosen);
    if (preset) subject.set("size", { w: preset.w, h: preset.h, dpi: preset.dpi ?? null, ...(!preset.dpi && { bleed: null }) });
  };
  return (
    <Select
      dense
      hideLabel
      label="Size preset"
      placeholder="Custom size"
      options={ARTBOARD_PRESETS.map(({ name, ...size }) => ({ id: name, label: name, description: presetSize(size) }))}
      value={current?.name ?? null}
      isDisabled={subject.isReadOnly}
      onChange={choose}
    />
  );
}
