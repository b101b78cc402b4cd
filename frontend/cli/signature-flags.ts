// The flags that turn a study into ratios, and ratios into signatures.
import { InvalidArgumentError, Option, type Command } from 'commander';
import * as v from 'valibot';
import { InputError } from '../messages.ts';
import {
  RATIO_SCALES,
  SIGNATURE_VALUES,
  signatureSchema,
  type RatioPlan,
  type SignatureSettings,
} from '../settings/signature.ts';
import { addGroup } from './options.ts';
import { comparisonOption, type QuestionFlags } from './question-flags.ts';

/** A flag that is named as a signature setting is that setting. */
export interface SignatureFlags
  extends Pick<QuestionFlags, 'compare' | 'pair'>, Partial<Omit<SignatureSettings, 'ratios'>> {
  ratios?: boolean;
  controls?: { column: string; control: string };
  within?: string;
  condition?: string;
  study?: string;
}

function parseControls(text: string): SignatureFlags['controls'] {
  const [, column, control] = /^([^=]+)=(.+)$/.exec(text) ?? [];
  if (column && control) return { column, control };
  throw new InvalidArgumentError('Write COLUMN=VALUE.');
}

function between(least: number, most: number, wanted: string) {
  return (text: string): number => {
    if (Number(text) > least && Number(text) < most) return Number(text);
    throw new InvalidArgumentError(`Give a number ${wanted}.`);
  };
}

export function addRatioFlags(command: Command): Command {
  const divided = ['compare', 'controls'];
  return addGroup(command, 'Ratios:', [
    comparisonOption().conflicts('controls'),
    new Option('--controls <COLUMN=VALUE>', 'every other group over this one').argParser(
      parseControls,
    ),
    new Option('--pair <column>', 'over the control of the same donor').conflicts('within'),
    new Option('--within <column>', 'over the controls of the same experiment'),
    new Option('--average <kind>', 'of several controls (default: mean)').choices([
      'mean',
      'median',
    ]),
    new Option('--ratios', 'the table holds ratios already').conflicts([
      ...divided,
      'pair',
      'within',
      'average',
    ]),
    new Option('--ratio-scale <scale>', 'with --ratios: what they are')
      .choices(RATIO_SCALES)
      .conflicts(divided),
    new Option('--condition <column>', 'with --ratios: what names the treatment').conflicts(
      divided,
    ),
    new Option('--study <name>', 'for the outputs and the library (default: from the file)'),
    new Option('--description <text>', 'for the library'),
    new Option('--organism <name>', 'for the library (default: from the genes)'),
  ]);
}

export function addRuleFlags(command: Command): Command {
  return addGroup(command, 'Signatures:', [
    new Option('--sigmas <n>', 'a gene has changed beyond this many sd (default: 2)')
      .argParser(between(0, Infinity, 'above 0'))
      .conflicts(['up', 'down']),
    new Option('--up <log2>', 'a fixed cut-off instead; 1 is twofold').argParser(
      between(0, Infinity, 'above 0'),
    ),
    new Option('--down <log2>', 'the lower one (default: minus --up)').argParser(
      between(-Infinity, 0, 'below 0'),
    ),
    new Option('--sign <rule>', 'how a pathway gets its sign (default: sum)').choices([
      'sum',
      'relative',
    ]),
    new Option('--alpha <q>', 'the largest q that makes a call (default: 0.05)').argParser(
      between(0, 1, 'between 0 and 1'),
    ),
    new Option('--pathways <name...>', 'test only these sets'),
    new Option('--values <kind>', 'what to cluster (default: sbef)').choices(SIGNATURE_VALUES),
    new Option('--genes <which>', 'with several studies (default: shared)').choices([
      'shared',
      'own',
    ]),
  ]);
}

function planFrom(flags: SignatureFlags): RatioPlan {
  const { ratios, compare, controls, pair, within, condition = null } = flags;
  if (ratios) return { kind: 'given', condition };
  const matching = { within: pair ?? within ?? null, paired: pair !== undefined };
  if (controls) return { kind: 'groups', ...controls, treated: null, ...matching };
  if (!compare) {
    throw new InputError(
      'Name the controls with --compare COLUMN:TREATED:CONTROL or --controls COLUMN=VALUE, or give --ratios if the table holds ratios already.',
    );
  }
  const { column, a: treated, b: control } = compare;
  return { kind: 'groups', column, treated, control, ...matching };
}

export function signatureSettingsFrom(flags: SignatureFlags): SignatureSettings {
  const up = flags.up ?? (flags.down && -flags.down);
  const fixed = up ? { cutoff: 'fixed', up, down: flags.down ?? -up } : {};
  return v.parse(signatureSchema, { ...flags, ...fixed, ratios: planFrom(flags) });
}
