
export interface Format {
  unit?: string;
  unitFirst?: boolean;
  decimals?: number;
  prefix?: string;
  suffix?: string;
  isTinted?: boolean;
  mappings?: import("./mappings.js").Mapping[];
}
