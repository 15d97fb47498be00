/**
 * The page's address for other devices. `rami serve --lan` answers with a module of its own in
 * place of this one, which holds that address, or "" while the machine is on no network.
 */

export default null;
