//! Hands resvg a tree one node at a time. It would stroke every path, however far off the picture, and never stop.

use resvg::tiny_skia::{PixmapMut, Transform};
use resvg::usvg::{Group, Node, Path, Tree};

use crate::stop::checkpoint;

pub(super) fn render(tree: &Tree, transform: Transform, pixmap: &mut PixmapMut) {
    if is_divisible(tree.root()) {
        render_children(tree.root(), transform, pixmap);
    } else {
        resvg::render(tree, transform, pixmap);
    }
}

/// resvg draws a node alone only if its box has an area, which that of a level or upright line has not.
fn is_divisible(group: &Group) -> bool {
    let is_flat = |node: &Node| matches!(node, Node::Path(_)) && node.abs_layer_bounding_box().is_none();
    !group.should_isolate() && !group.children().iter().any(is_flat)
}

fn render_children(group: &Group, outer: Transform, pixmap: &mut PixmapMut) {
    let transform = outer.pre_concat(group.transform());
    for node in group.children() {
        match node {
            Node::Group(group) if is_divisible(group) => render_children(group, transform, pixmap),
            Node::Path(path) if misses(path, transform, pixmap) => {}
            _ => {
                checkpoint();
                // resvg moves the node's box to the origin, and this moves it back.
                let Some(own) = node.abs_layer_bounding_box() else { continue };
                resvg::render_node(node, transform.pre_translate(own.x(), own.y()), pixmap);
            }
        }
    }
}

fn misses(path: &Path, transform: Transform, pixmap: &PixmapMut) -> bool {
    let reach = path.stroke().map_or(0.0, |stroke| stroke.width().get() * stroke.miterlimit().get().max(1.0));
    let bounds = path.data().bounds().outset(reach, reach).and_then(|bounds| bounds.transform(transform));
    let (right, bottom) = (pixmap.width() as f32 + 1.0, pixmap.height() as f32 + 1.0);
    bounds.is_some_and(|at| at.right() < -1.0 || at.bottom() < -1.0 || at.left() > right || at.top() > bottom)
}
