import { expose } from 'comlink';
import { Hdf5File } from './hdf5-file.ts';

expose(new Hdf5File());
