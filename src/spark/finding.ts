import { SPARK_VERSIONS, type SparkVersion, type Versions } from './versions.ts';

/** One thing that Spark will refuse or change. */
export interface SparkFinding {
  /** The trait that was found, such as `unsigned`. */
  readonly rule: string;
  /** `error` if Spark refuses or misreads the data, `warning` if it changes a type or a value, or may. */
  readonly severity: 'error' | 'warning';
  /** Set on an error at which Spark does not stop: it gives the wrong rows, or loses a column. */
  readonly misreads?: boolean;
  readonly versions: readonly SparkVersion[];
  /** The column's path, as `peers.key`. Absent if the finding is about a whole file or folder. */
  readonly column?: string;
  /** What Spark will do. */
  readonly message: string;
  readonly remedy: string;
  /** The paths or URLs of the files, or of the folder, that have it. */
  readonly files: readonly string[];
}

export type Outcome = Pick<SparkFinding, 'severity' | 'versions' | 'message' | 'misreads'>;

/** A finding without its list of files, which `Findings` adds. */
export type Observation = Omit<SparkFinding, 'files'>;

/** `does` completes a sentence that starts with "Spark", as in "refuses uint8". The same holds for `warning`. */
export function error(does: string, versions: Versions = SPARK_VERSIONS): Outcome {
  return { severity: 'error', versions, message: `Spark ${does}` };
}

export function warning(does: string, versions: Versions = SPARK_VERSIONS): Outcome {
  return { severity: 'warning', versions, message: `Spark ${does}` };
}

/** Gathers what concerns the chosen versions, with one finding for all the files that share it. */
export class Findings {
  private readonly found = new Map<string, Observation & { files: string[] }>();
  private readonly versions: Versions;

  constructor(versions: Versions) {
    this.versions = versions;
  }

  add(file: string, observations: Iterable<Observation>): void {
    for (const { rule, severity, column, message, remedy, misreads, versions: all } of observations) {
      const versions = all.filter((version) => this.versions.includes(version));
      if (versions.length === 0) continue;
      const key = JSON.stringify([rule, severity, column, message, versions]);
      const finding = this.found.get(key) ?? {
        rule,
        severity,
        ...(misreads && { misreads }),
        versions,
        column,
        message,
        remedy,
        files: [],
      };
      if (finding.files.at(-1) !== file) finding.files.push(file);
      this.found.set(key, finding);
    }
  }

  /** Errors first. */
  list(): SparkFinding[] {
    return [...this.found.values()].sort((a, b) => a.severity.localeCompare(b.severity));
  }
}
