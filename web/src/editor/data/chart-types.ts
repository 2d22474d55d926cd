import { ChartArea, ChartBar, ChartColumn, ChartLine, ChartPie, ChartScatter, CircleDot, type LucideIcon } from "lucide-react";
import type { ChartType } from "../commands";

export const CHART_TYPES: readonly { id: ChartType; label: string; icon: LucideIcon }[] = [
  { id: "column", label: "Column chart", icon: ChartColumn },
  { id: "bar", label: "Bar chart", icon: ChartBar },
  { id: "line", label: "Line chart", icon: ChartLine },
  { id: "area", label: "Area chart", icon: ChartArea },
  { id: "pie", label: "Pie chart", icon: ChartPie },
  { id: "donut", label: "Donut chart", icon: CircleDot },
  { id: "scatter", label: "Scatter chart", icon: ChartScatter },
];
