import type { Level } from "../dashboard/board/health.js";

export interface Check {
  key: string;
  name: string;
  level: Level;
  latency: number | null;
  detail: string | null;
  certificateDays: number | null;
  stale?: boolean;
  route?: string;
  group?: string;
  uptime?: number | null;
  strip?: (number | null)[] | null;
}

export interface Outage {
  start: number;
  end: number | null;
  cause: string | null;
  /** The milliseconds of it for which there is no data. */
  unknown: number;
}
