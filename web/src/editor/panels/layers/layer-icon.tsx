import {
  ChartColumn,
  Circle,
  Columns3,
  Frame,
  Grid2x2,
  Group,
  Image,
  type LucideIcon,
  MoveUpRight,
  PenTool,
  QrCode,
  Rows3,
  Shapes,
  Slash,
  Spline,
  Square,
  Table,
  Type,
} from "lucide-react";
import { kindName } from "../../commands";
import type { Row } from "../../room";

const ICONS: Record<string, LucideIcon> = {
  Artboard: Frame,
  Group,
  Row: Columns3,
  Column: Rows3,
  Grid: Grid2x2,
  Picture: Image,
  Text: Type,
  Ellipse: Circle,
  Line: Slash,
  Arrow: MoveUpRight,
  Connector: Spline,
  Path: PenTool,
  Table,
  Chart: ChartColumn,
  Icon: Shapes,
  "QR code": QrCode,
};

export function LayerIcon({ row }: { row: Row }) {
  const Icon = ICONS[kindName(row)] ?? Square;
  return <Icon aria-hidden />;
}
