/** The folders in which a dataset keeps everything other than its Parquet files. */

export const META_FOLDER = '_wakeline';
export const LOG_FOLDER = `${META_FOLDER}/log`;
export const CHECKPOINTS_FOLDER = `${META_FOLDER}/checkpoints`;
export const STAGING_FOLDER = `${META_FOLDER}/tmp`;
/**
 * The messages that `--dedupe` remembered at the end of each input, so that a later run continues exactly from there.
 */
export const RECENT_FOLDER = `${META_FOLDER}/recent`;
/** The manifest of format version 1. Every release looks here first, and refuses a version that it does not know. */
export const VERSION_1_FOLDER = `${META_FOLDER}/commits`;

export const recentPath = (name: string): string => `${RECENT_FOLDER}/${name}.bin`;
