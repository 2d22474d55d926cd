import { EyeOff } from "lucide-react";
import { type KeyboardEvent, type MouseEvent, memo, type PointerEvent, useEffect, useRef, useState } from "react";
import { useShallow } from "zustand/react/shallow";
import { focusCanvas } from "../../actions/focus";
import { hasMod } from "../../actions/keys";
import { CanvasMenu } from "../../actions/menus";
import { Thumbnail } from "../../artwork/thumbnail";
import { layerName, moveSlides, slidesInUse } from "../../commands";
import { clamp, minus, type Point } from "../../geometry";
import { isMaster, useEditor, useRoom } from "../../room";
import styles from "./slides.module.css";
import { useSlideDrag } from "./use-slide-drag";

const THUMBNAIL = { w: 96, h: 54 };
const CELL_WIDTH = 108;
const OVERSCAN = 2;

const optionId = (id: string) => `slide-option-${encodeURIComponent(id)}`;

/** Only the thumbnails in view are on the page. The list holds the focus, and names its active slide. */
export function SlideList() {
  const room = useRoom();
  const list = useRef<HTMLDivElement>(null);
  const ids = useEditor(useShallow((state) => state.layers.artboards(state.pageId).map(({ id }) => id)));
  const usedIds = useEditor(useShallow((state) => slidesInUse(state).map(({ id }) => id)));
  const activeId = useEditor((state) => state.layers.artboardOf(state.selection.at(-1) ?? "")?.id);
  const width = useEditor((state) => state.viewport.w);
  const [firstInView, setFirstInView] = useState(0);
  const [menuAt, setMenuAt] = useState<Point | null>(null);
  const activeIndex = ids.indexOf(activeId ?? "");

  useEffect(() => {
    const element = list.current;
    if (!element || activeIndex < 0) return;
    const left = activeIndex * CELL_WIDTH;
    element.scrollLeft = clamp(element.scrollLeft, left + CELL_WIDTH - element.clientWidth, left);
  }, [activeIndex]);

  /** In cells from the start of the list. */
  const positionOf = (clientX: number) =>
    (clientX - (list.current?.getBoundingClientRect().left ?? 0) + (list.current?.scrollLeft ?? 0)) / CELL_WIDTH;
  const idAt = (event: MouseEvent) => ids[Math.floor(positionOf(event.clientX))];
  const selectedIds = () => ids.filter((id) => room.state.selection.includes(id));

  function goTo(id: string | undefined) {
    if (id === undefined) return;
    room.follow(null);
    room.select([id]);
    room.reveal([id]);
  }

  function selectRange(to: number) {
    const from = Math.max(0, ids.indexOf(room.state.layers.artboardOf(room.state.selection[0] ?? "")?.id ?? ""));
    const range = ids.slice(Math.min(from, to), Math.max(from, to) + 1);
    room.select(to < from ? range.reverse() : range);
  }

  const drag = useSlideDrag(list, {
    gapAt: (clientX) => clamp(Math.round(positionOf(clientX)), 0, ids.length),
    onDrop(gap) {
      moveSlides(room, selectedIds(), gap);
      room.reveal(room.state.selection);
    },
    onClick: (event) => goTo(idAt(event)),
  });

  function onPointerDown(event: PointerEvent) {
    const id = idAt(event);
    if (event.button !== 0 || event.target === event.currentTarget || id === undefined) return;
    const selected = selectedIds();
    if (event.shiftKey) selectRange(ids.indexOf(id));
    else if (hasMod(event)) room.select(selected.includes(id) ? selected.filter((each) => each !== id) : [...selected, id]);
    else {
      room.select(selected.includes(id) ? selected : [id]);
      drag.press(event, room.state.canEditLayers);
    }
  }

  function onKeyDown(event: KeyboardEvent) {
    const step = { ArrowLeft: -1, ArrowRight: 1, Home: -ids.length, End: ids.length }[event.key];
    if (event.key === "Escape" && drag.gap !== undefined) drag.cancel();
    else if (event.key === "Enter" && !hasMod(event)) focusCanvas();
    else if (step === undefined || event.altKey) return;
    else if (hasMod(event)) {
      const gap = ids.indexOf(usedIds.at(step < 0 ? 0 : -1) ?? "") + step + (step < 0 ? 0 : 1);
      moveSlides(room, usedIds, clamp(gap, 0, ids.length));
      room.reveal(usedIds);
    } else if (event.shiftKey) selectRange(clamp(activeIndex + step, 0, ids.length - 1));
    else goTo(ids[clamp(activeIndex + step, 0, ids.length - 1)]);
    event.preventDefault();
  }

  function onContextMenu(event: MouseEvent) {
    event.preventDefault();
    const id = event.button === -1 ? activeId : idAt(event);
    if (id === undefined || !selectedIds().includes(id)) room.select(id === undefined ? [] : [id]);
    setMenuAt(minus({ x: event.clientX, y: event.clientY }, event.currentTarget.getBoundingClientRect()));
  }

  const from = Math.max(0, firstInView - OVERSCAN);
  const shown = ids.slice(from, firstInView + Math.ceil(width / CELL_WIDTH) + OVERSCAN);
  return (
    <div className={styles.frame}>
      <div
        ref={list}
        role="listbox"
        aria-label="Slides"
        aria-description="The arrows choose a slide, and with Ctrl or Command they move it."
        aria-orientation="horizontal"
        aria-multiselectable
        aria-activedescendant={activeId && shown.includes(activeId) ? optionId(activeId) : undefined}
        tabIndex={0}
        data-takes-shortcuts
        data-dragging={drag.gap !== undefined || undefined}
        className={styles.list}
        onScroll={({ currentTarget }) => setFirstInView(Math.floor(currentTarget.scrollLeft / CELL_WIDTH))}
        onWheel={({ currentTarget, deltaX, deltaY }) => deltaX === 0 && currentTarget.scrollBy(deltaY, 0)}
        onPointerDown={onPointerDown}
        {...drag.handlers}
        onKeyDown={onKeyDown}
        onContextMenu={onContextMenu}
      >
        <div className={styles.cells} style={{ width: ids.length * CELL_WIDTH }}>
          {shown.map((id, offset) => (
            <SlideOption key={id} id={id} index={from + offset} total={ids.length} isSelected={usedIds.includes(id)} />
          ))}
          {drag.gap !== undefined && (
            <i className={styles.insertion} style={{ left: clamp(drag.gap * CELL_WIDTH - 1, 0, ids.length * CELL_WIDTH - 2) }} />
          )}
        </div>
      </div>
      {menuAt && <CanvasMenu at={menuAt} onClose={() => setMenuAt(null)} />}
    </div>
  );
}

const SlideOption = memo(function SlideOption(props: { id: string; index: number; total: number; isSelected: boolean }) {
  const { id, index, total, isSelected } = props;
  const row = useEditor((state) => state.layers.get(id));
  const name = useEditor((state) => row && layerName(row, state.layers));
  const number = useEditor((state) => state.layers.numberOf(id));
  return (
    // biome-ignore lint/a11y/useFocusableInteractive: the list holds the focus and names its active slide
    <div
      id={optionId(id)}
      role="option"
      aria-label={[row?.name && number, name, row?.hidden && "hidden"].filter(Boolean).join(" ")}
      aria-posinset={index + 1}
      aria-setsize={total}
      aria-selected={isSelected}
      className={styles.option}
      data-hidden={row?.hidden || undefined}
      style={{ left: index * CELL_WIDTH, width: CELL_WIDTH }}
    >
      <span className={styles.picture} style={{ height: THUMBNAIL.h }}>
        <Thumbnail artboardId={id} within={THUMBNAIL} />
      </span>
      <span className={styles.caption}>
        {row?.hidden ? <EyeOff aria-hidden /> : number && <b>{number} </b>}
        {(row?.name || isMaster(row)) && <span>{name}</span>}
      </span>
    </div>
  );
});
