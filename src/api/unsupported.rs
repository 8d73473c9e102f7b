//! The parts of p5.js that are out of scope.

/// Why each group is missing, and its names.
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
         createFramebuffer clearDepth setAttributes vertexProperty strokeMode curveDetail bezierDetail webglVersion",
    ),
    (
        "It belongs to p5.sound, and sound is out of scope.",
        "loadSound soundFormats userStartAudio userStopAudio getAudioContext outputVolume masterVolume midiToFreq \
         freqToMidi createAudio saveSound SoundFile AudioIn FFT AUDIO",
    ),
    (
        "It belongs to the web page (the DOM), which is out of scope: a sketch has only its canvas and a few controls.",
        "document window navigator localStorage drawingContext select selectAll createElement \
         createA createImg createInput createFileInput createSelect createRadio \
         createColorPicker createVideo createCapture VIDEO noCanvas storeItem getItem removeItem clearStorage getURL \
         getURLPath getURLParams httpGet httpPost httpDo fetch alert requestPointerLock exitPointerLock",
    ),
    (
        "It reads a phone's motion sensors, which are out of scope.",
        "accelerationX accelerationY accelerationZ pAccelerationX pAccelerationY pAccelerationZ rotationX rotationY \
         rotationZ pRotationX pRotationY pRotationZ deviceOrientation turnAxis setMoveThreshold setShakeThreshold",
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
    GROUPS.iter().find(|(_, names)| names.split(' ').any(|known| known == name)).map(|(reason, _)| *reason)
}
