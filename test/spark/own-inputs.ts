import { fixture } from '../support/files.ts';

/** For each format, an input that fills all its tables. */
export const OWN_INPUTS = {
  ais: fixture('ais', 'every-type.nm4'),
  sbs: fixture('sbs', 'readsb.sbs'),
  modes: fixture('modes', 'traffic.csv'),
  f1: fixture('f1', 'race-2025.pcap'),
};
