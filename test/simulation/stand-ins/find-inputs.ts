/** `convert/input/datasets.ts`, which finds the files that a command names. */
import { world } from '../world.ts';

export const findInputsAndDatasets = async (names: readonly string[]) => ({ files: await world.logs.find(names) });
