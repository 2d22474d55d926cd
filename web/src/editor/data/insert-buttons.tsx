import { ChartColumn, QrCode, Shapes, Table } from "lucide-react";
import { DialogTrigger, IconButton, Menu, MenuItem, MenuTrigger, Popover } from "../../ui";
import { focusCanvas } from "../actions/focus";
import { ActionButton } from "../actions/menus";
import { addChart, addIcon, addQrCode } from "../commands";
import { useRoom } from "../room";
import { CHART_TYPES } from "./chart-types";
import { IconPicker, QrForm, usePrefetchedParts } from "./lazy";

/** The toolbar's buttons for a table, a chart, an icon and a QR code. */
export function InsertButtons() {
  const room = useRoom();
  usePrefetchedParts();
  /** A popover that closes gives the focus to its button, so the canvas takes it afterwards. */
  const afterClosing = (insert: () => void) =>
    setTimeout(() => {
      focusCanvas();
      insert();
    });
  return (
    <>
      <ActionButton action="table" icon={Table} placement="top" />
      <MenuTrigger>
        <IconButton icon={ChartColumn} label="Chart" placement="top" />
        <Menu aria-label="Chart" placement="top">
          {CHART_TYPES.map(({ id, label, icon }) => (
            <MenuItem key={id} icon={icon} onAction={() => afterClosing(() => addChart(room, id))}>
              {label}
            </MenuItem>
          ))}
        </Menu>
      </MenuTrigger>
      <DialogTrigger>
        <IconButton icon={Shapes} label="Icon" placement="top" />
        <Popover label="Icons" placement="top" offset={12}>
          {({ close }) => (
            <IconPicker
              onPick={(name) => {
                close();
                afterClosing(() => addIcon(room, name));
              }}
            />
          )}
        </Popover>
      </DialogTrigger>
      <DialogTrigger>
        <IconButton icon={QrCode} label="QR code" placement="top" />
        <Popover label="QR code" placement="top" offset={12}>
          {({ close }) => (
            <QrForm
              onSubmit={(text) => {
                close();
                afterClosing(() => addQrCode(room, text));
              }}
            />
          )}
        </Popover>
      </DialogTrigger>
    </>
  );
}
