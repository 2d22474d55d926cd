import { IconSection, QrSection } from "../icons/sections";
import type { Subject } from "../panels/properties/subject";
import { ChartSections } from "./chart-sections";
import { TableSections } from "./table-sections";

/** The properties of those of the layers that are tables, charts, icons or QR codes. */
export function FigureSections({ subject }: { subject: Subject }) {
  const tables = subject.only(({ kind }) => kind === "table");
  const charts = subject.only(({ kind }) => kind === "chart");
  const icons = subject.only(({ icon }) => icon);
  const codes = subject.only(({ qr }) => qr);
  return (
    <>
      {tables && <TableSections subject={tables} />}
      {charts && <ChartSections subject={charts} />}
      {icons && <IconSection subject={icons} />}
      {codes && <QrSection subject={codes} />}
    </>
  );
}
