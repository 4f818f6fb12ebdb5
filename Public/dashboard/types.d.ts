
export interface Format {
  unit?: string;
  unitFirst?: boolean;
  decimals?: number;
  prefix?: string;
  suffix?: string;
  isTinted?: boolean;
  mappings?: Mapping[];
}

/** With its ends. One that is left out is open. */
export interface Interval {
  low?: number;
  high?: number;
}

export interface Mapping {
  numbers?: Interval[];
  is?: string | null;
  text?: string;
  color?: string;
}

/** Units are drawn smaller than their figures. */
export interface Piece {
  text: string;
  isUnit: boolean;
}
