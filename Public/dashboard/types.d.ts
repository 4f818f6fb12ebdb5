
export interface Format {
  unit?: string;
  unitFirst?: boolean;
  decimals?: number;
  prefix?: string;
  suffix?: string;
  mappings?: import("./mappings.js").Mapping[];
}
