/** An alert as the API has it, with a route for its `url`, and some words for the page. */
export interface Alert {
  id: string;
  title: string;
  row: string | null;
  state: "raised" | "acknowledged" | "resolved";
  level: "warning" | "critical";
  detail: string | null;
  since: number;
  ended: number | null;
  url: string;
  acknowledgedBy: string | null;
  summary: string;
  cause: string;
  isRecovering?: boolean;
  isGone?: boolean;
  actions?: import("../actions/types").Action[];
  silenceReason?: string | null;
}

export interface Silence {
  id: string;
  widgets: string[];
  rows: string[] | null;
  reason: string | null;
  author: string;
  until: number;
}

export interface FailingNotifier {
  name: string;
  error: string;
  waiting: number;
}
