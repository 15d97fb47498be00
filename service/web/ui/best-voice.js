/** Which of the browser's voices the Chameleon speaks with. */

/**
 * Apple's joke and robot voices, which Safari marks as the default along with all the others.
 * Their names are translated, but their URIs are not.
 */
const NOVELTY = /^com\.apple\.(speech\.synthesis|eloquence)\./;

/** Android writes `fr_FR`, and sometimes a variant after it. */
export const tagOf = ({ lang }) => lang.split(/[-_]/).slice(0, 2).join("-");

/** An ordinary voice, on the device if there is one. `preferred` are the reader's own tags. */
export function bestVoice(voices, language, preferred) {
  const merit = (voice) =>
    8 * !NOVELTY.test(voice.voiceURI) +
    4 * voice.localService +
    2 * voice.default +
    preferred.includes(tagOf(voice));
  return voices
    .filter((voice) => tagOf(voice).split("-")[0] === language)
    .sort((a, b) => merit(b) - merit(a))[0];
}
