import type { Section } from './ReportPage.tsx';

/** First author, year, and where it was published. */
const WORKS = [
  ['Bar-Joseph', 2001, 'Bar-Joseph Z, Gifford DK, Jaakkola TS. Bioinformatics 17:S22–S29'],
  ['Barbie', 2009, 'Barbie DA et al. Nature 462:108–112'],
  ['Beltrame', 2009, 'Beltrame L et al. PLoS ONE 4:e4128'],
  ['Benjamini', 1995, 'Benjamini Y, Hochberg Y. J R Stat Soc B 57:289–300'],
  ['Bonett', 2000, 'Bonett DG, Wright TA. Psychometrika 65:23–28'],
  ['Clifford', 1989, 'Clifford P, Richardson S, Hémon D. Biometrics 45:123–134'],
  ['Cox', 1972, 'Cox DR. J R Stat Soc B 34:187–220'],
  ['Foroutan', 2018, 'Foroutan M et al. BMC Bioinformatics 19:404'],
  ['Freedman', 1983, 'Freedman D, Lane D. J Bus Econ Stat 1:292–298'],
  ['Hänzelmann', 2013, 'Hänzelmann S, Castelo R, Guinney J. BMC Bioinformatics 14:7'],
  ['Holm', 1979, 'Holm S. Scand J Stat 6:65–70'],
  ['Lee', 2008, 'Lee E et al. PLoS Comput Biol 4:e1000217'],
  ['Mootha', 2003, 'Mootha VK et al. Nat Genet 34:267–273'],
  ['Robinson', 2010, 'Robinson MD, Oshlack A. Genome Biol 11:R25'],
  ['Saeed', 2003, 'Saeed AI et al. BioTechniques 34:374–378'],
  ['Smyth', 2004, 'Smyth GK. Stat Appl Genet Mol Biol 3:3'],
  ['Steiger', 2004, 'Steiger JH. Psychol Methods 9:164–182'],
  ['Subramanian', 2005, 'Subramanian A et al. Proc Natl Acad Sci USA 102:15545–15550'],
  ['Suzuki', 2006, 'Suzuki R, Shimodaira H. Bioinformatics 22:1540–1542'],
  ['Tomfohr', 2005, 'Tomfohr J, Lu J, Kepler TB. BMC Bioinformatics 6:225'],
  ['Westfall', 1993, 'Westfall PH, Young SS. Resampling-Based Multiple Testing. Wiley'],
] as const;

/** The works that these paragraphs cite by author and year. */
export function citationsFor(methods: readonly string[]): Section {
  const cited = WORKS.filter(([author, year]) =>
    methods.some((text) => new RegExp(`${author}[^;)]{0,40}${year}`).test(text)),
  );
  return {
    title: 'References',
    notes: cited.map(([, year, where]) => ({ topic: 'test', text: `${where} (${year}).` })),
  };
}
