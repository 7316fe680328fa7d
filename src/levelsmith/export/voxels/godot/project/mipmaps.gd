@tool
extends EditorScenePostImport
## Runs when level.glb is imported. Godot makes no mipmaps for the textures that stay inside a
## model, and without them a far floor glitters.


func _post_import(scene: Node) -> Object:
	var materials := {}
	for node: MeshInstance3D in scene.find_children("*", "MeshInstance3D"):
		for surface in node.mesh.get_surface_count():
			materials[node.mesh.surface_get_material(surface)] = true
	for material: BaseMaterial3D in materials:
		# The colours of a prop lie side by side in one texture, and must not be mixed.
		if material.texture_filter != BaseMaterial3D.TEXTURE_FILTER_NEAREST:
			_add_mipmaps(material.albedo_texture as ImageTexture)
	return scene


func _add_mipmaps(texture: ImageTexture) -> void:
	if texture != null:
		var image := texture.get_image()
		image.generate_mipmaps()
		texture.set_image(image)
