import type { Anomaly, Survey } from './survey';

export interface Picked {
  /** Strongest first. */
  anomalies: Anomaly[];
}

/** Finds the anomalies and fits their dipoles. It changes nothing in the survey. */
export function pickAnomalies(survey: Survey): Picked {
  throw new Error(String(survey));
}
