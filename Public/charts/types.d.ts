import type { Format } from "../dashboard/format.js";
import type { Interval } from "../dashboard/mappings.js";

export as namespace Charts;

export interface Scale {
  format: Format;
  min?: number | null;
  max?: number | null;
  softMin?: number;
  softMax?: number;
  isLog?: boolean;
  marks: { value: number; level: string }[];
  /** The figures at each level, the most severe first. */
  zones?: (Interval & { level: string })[];
  marking?: "lines" | "bands" | "hidden";
  guides?: { from: number; to: number | null; color: string | null; title: string | null }[];
}

export type Style = "line" | "area" | "bar" | "steps" | "points";

export interface Look {
  color?: string;
  style?: Style;
  isRight?: boolean;
  isBelow?: boolean;
  /** Whether it stays out of the stack. */
  isApart?: boolean;
  /** The name of a stack of its own. */
  pile?: string;
  isDashed?: boolean;
}

/** The `data` of a chart, a heatmap or a timeline. docs/screens.md says more. */
export interface ChartData extends Scale {
  style: Style;
  axis: "time" | "number" | "category";
  series: string[];
  right?: Scale;
  looks?: Look[];
  stack?: "total" | "percent";
  /** Each series' figure for now, if not its last point. */
  current?: (number | null)[];
  /** Whether its times are days, at their midnights in UTC. */
  isDaily?: boolean;
  joinsGaps?: boolean;
  /** The longest silence that a line is drawn across, in milliseconds. */
  gap?: number;
  /** The milliseconds up to now that it covers, however few its points. */
  span?: number;
  /** Where that span ends, if not now. */
  until?: number;
  /** The board that each series opens. */
  routes?: (string | null)[];
  legend?: "list" | "table" | "none";
  legendFigures?: string[];
  color?: string;
  bucketFormat?: Format;
  holdsLast?: boolean;
}

/** Its place along the bottom, then a number or null for each series. */
export type Row = any[];

/** What a picture is made from. Lengths are in CSS pixels. */
export interface Subject {
  data: ChartData;
  rows: Row[];
  width: number;
  height: number;
  em: number;
  /** Device pixels for each of those. */
  ratio: number;
  now: number;
  zone: string | null;
  /** The part that the viewer has zoomed in on. */
  window: number[] | null;
  /** Loaded only if its data needs them. */
  extras: typeof import("../chart-extras/index.js");
  /** Turns a colour's name into what a canvas takes. */
  resolve(color: string): string;
}

/** The area that the series take, and the axis along its bottom. */
export interface Frame {
  left: number;
  right: number;
  top: number;
  bottom: number;
  first: number;
  last: number;
  /** The width that each row has to itself, as bars do. */
  band: number;
  x(place: number): number;
  /** Of each row. */
  xs: number[];
}

/** An element of the drawing behind the canvas: its selector, its attributes and its text. */
export type Shape = [selector: string, attributes: Record<string, unknown>, text?: string];

/** One line of a tooltip. */
export interface Reading {
  name: string;
  text: string;
  color?: string;
  isDashed?: boolean;
  y: number;
  hasDot?: boolean;
}

export interface Picture {
  frame: Frame;
  shapes: Shape[];
  /** Paints those rows, and at least their neighbours' share of any line. */
  paint(context: CanvasRenderingContext2D, from: number, to: number): void;
  /** What a row says, from the top down. A picture of lines gives those instead. */
  read?(row: number): Reading[];
  lines?: (Line & { name: string; format: Format; paintColor: string; ends: number[]; y(value: number): number })[];
  /** Whether a row stands for all the time up to the next. */
  holds?: boolean;
}

/** A series as it is drawn. */
export interface Line extends Look {
  index: number;
  color: string;
  style: Style;
  /** On its axis: after mirroring and stacking. */
  tops: (number | null)[];
  /** Where it is stacked. */
  bases?: number[];
}

export interface Brush {
  context: CanvasRenderingContext2D;
  subject: Subject;
  frame: Frame;
  y: (value: number) => number;
  /** The rows that are joined up, between gaps. */
  runs: number[][];
}

export type Drawn = Picture & Subject;
