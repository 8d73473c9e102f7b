//! The parts of p5.js that are left out.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

/// Why each group is missing or what to use instead, and its names. A class whose name a sketch might well use for
/// something else is listed only after `p5.`.
const GROUPS: &[(&str, &str)] = &[
    (
        "It belongs to WEBGL, which is out of scope: sketches here are 2D.",
        "WEBGL WEBGL2 WEBGPU P3D OPENGL box sphere sphereDetail cone cylinder ellipsoid plane torus model loadModel \
         createModel buildGeometry beginGeometry endGeometry freeGeometry rotateX rotateY rotateZ camera createCamera \
         setCamera perspective linePerspective ortho frustum orbitControl debugMode noDebugMode lights noLights \
         ambientLight directionalLight pointLight spotLight imageLight lightFalloff panorama specularColor \
         normalMaterial ambientMaterial emissiveMaterial specularMaterial shininess metalness texture textureMode \
         textureWrap shader loadShader createShader resetShader createFilterShader loadFilterShader strokeShader \
         imageShader baseMaterialShader baseColorShader baseNormalShader baseStrokeShader baseFilterShader \
         buildMaterialShader buildColorShader buildNormalShader buildStrokeShader buildFilterShader \
         createFramebuffer clearDepth setAttributes vertexProperty strokeMode curveDetail bezierDetail webglVersion \
         loadMaterialShader loadColorShader loadNormalShader loadStrokeShader baseComputeShader buildComputeShader \
         createStorage createStorageList ambientTexture bumpTexture normalTexture shininessTexture specularTexture \
         saveObj saveStl textToModel p5.Camera p5.Shader p5.Geometry p5.Framebuffer p5.FramebufferTexture p5.Texture \
         p5.RendererGL p5.Quat p5.Matrix p5.StorageBuffer p5.StorageList",
    ),
    (
        "It belongs to p5.sound, and sound is out of scope: there is no sound here.",
        "loadSound soundFormats userStartAudio userStopAudio getAudioContext outputVolume masterVolume midiToFreq \
         freqToMidi createAudio saveSound SoundFile AudioIn FFT AUDIO setBPM getOutputVolume sampleRate \
         loadSoundFile createConvolver soundOut MonoSynth PolySynth SinOsc TriOsc SawOsc SqrOsc SoundLoop SoundRecorder \
         PeakDetect OnsetDetect AudioVoice LowPass HighPass BandPass Reverb Convolver Panner3D PitchShifter \
         p5.Oscillator p5.Amplitude p5.Envelope p5.Env p5.Noise p5.Pulse p5.Delay p5.Filter p5.Biquad p5.Gain p5.Panner \
         p5.Distortion p5.Compressor p5.EQ p5.Effect p5.Part p5.Phrase p5.Score p5.Listener3D p5.Signal p5.Speech \
         p5.SpeechRec",
    ),
    (
        "It belongs to the web page (the DOM), which is out of scope: a sketch has only its canvas and a few controls.",
        "document window navigator localStorage select selectAll createElement \
         createA createImg createFileInput createVideo createCapture VIDEO noCanvas \
         storeItem getItem removeItem clearStorage getURL \
         getURLPath getURLParams httpGet httpPost httpDo fetch alert requestPointerLock exitPointerLock \
         addElement p5.Element p5.MediaElement p5.File",
    ),
    (
        "It reads a phone's motion sensors, which are out of scope.",
        "accelerationX accelerationY accelerationZ pAccelerationX pAccelerationY pAccelerationZ rotationX rotationY \
         rotationZ pRotationX pRotationY pRotationZ deviceOrientation turnAxis setMoveThreshold setShakeThreshold",
    ),
    ("To save an animation, call `saveGif` or press F9 in the window.", "createLoop CCapture"),
    (
        "Leave out `Matter.` and toxiclibs' `toxi.geom.` and the like: write `Bodies.circle(…)` or `Vec2D(x, y)`.",
        "Matter toxi",
    ),
    ("To save an SVG, call `save(\"name.svg\")`.", "saveSVG createSVG getSVG SVG"),
    (
        "Load an SVG with `loadImage`. Shapes cannot be stored: draw them in a function.",
        "loadSVG loadShape createShape buildShape p5.ShapeCollection",
    ),
    ("Read data with `loadTable`, `loadJSON` or `loadStrings`.", "loadXML loadBytes loadBlob p5.XML"),
    ("Use `textSize`, `textFont`, `textAlign` and the like.", "textProperty textProperties"),
    ("Mistakes are always explained here, at no cost in speed. Delete the line.", "disableFriendlyErrors"),
    (
        "There are no timers. In `draw`, compare `millis()` or `frameCount` with the time to wait for.",
        "setTimeout setInterval clearTimeout clearInterval requestAnimationFrame",
    ),
];

/// Why a name of p5's or of the browser's does not exist here, if it is left out on purpose.
///
/// ```
/// use sketch::api::unsupported;
/// assert!(unsupported("sphere").is_some_and(|reason| reason.contains("WEBGL")));
/// assert_eq!(unsupported("circle"), None);
/// ```
pub fn unsupported(name: &str) -> Option<&'static str> {
    static REASONS: LazyLock<FxHashMap<&str, &str>> = LazyLock::new(|| {
        GROUPS.iter().flat_map(|&(reason, names)| names.split(' ').map(move |name| (name, reason))).collect()
    });
    REASONS.get(name).or_else(|| REASONS.get(name.strip_prefix("p5.")?)).copied()
}
